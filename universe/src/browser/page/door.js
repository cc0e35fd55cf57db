// The way into a hosted game: a name, a room, and the next game when one has ended.

/** No vowels, so that no code is a word. */
const CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const RETRY_SECONDS = 1;

/**
 * Where the page is. In the playground's frame, the page around it has the address and the storage.
 * @typedef {object} Site
 * @property {string} path That of the server's WebSocket.
 * @property {string} link To the game, for friends.
 * @property {string} code The one in the address.
 * @property {string | null} visit What `keep` was last given in this tab.
 * @property {(visit: string, code: string) => void} keep
 */

const doorMark = document.querySelector('meta[name="universe-door"]');
/** @type {Site} */
let site;
/** @type {Visit} */
let visit = { name: "", code: "", ticket: "" };
/** @type {Line | undefined} */
let line;
/** The welcome for which the program was started. @type {{ place: number, seed: number | null } | undefined} */
let seat;
/** A world that has asked for its socket before the line was ready. @type {WorldSocket | undefined} */
let earlyWorld;
/**
 * - `asking`: the player wants a game, and gets the first that the server has
 * - `welcomed`: the program may register, and has had no company yet
 * - `playing`: it has had company
 * - `lost`: the line broke in a game, which goes on only if the server still has it
 * - `quit`: the program left the server, and may register again
 * - `over`: the next game is up to the player
 * @type {"asking" | "welcomed" | "playing" | "lost" | "quit" | "over"}
 */
let phase = "over";
let retryTimer = 0;

/** @param {number} length */
function randomLetters(length) {
  const numbers = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(numbers, (number) => CODE_LETTERS[number % CODE_LETTERS.length]).join("");
}

/** As the server does. @param {string} typed */
function plainCode(typed) {
  return typed.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "").slice(0, 40);
}

/** A new ticket makes a stranger of the page. @param {string} code @param {string} wish */
function askForGame(code, wish = "either") {
  hangUp();
  const name = nameField.value.trim() || "Player";
  [visit, phase] = [{ name, code, ticket: randomLetters(24) }, "asking"];
  if (!ending.hidden) showEnding("Looking for the server…", "The next game begins when it answers.", false);
  knock(wish);
}

/** @param {string} wish */
function knock(wish = "either") {
  clearTimeout(retryTimer);
  line?.close();
  line = new Line(site.path, visit, wish, (notice) => hear(notice, wish));
}

/** Gives up the seat at once. */
function hangUp() {
  clearTimeout(retryTimer);
  line?.signal("leave");
  line?.close();
  line = undefined;
}

/** @param {string} problem */
function goToDoor(problem = "") {
  hangUp();
  phase = "over";
  stopProgram();
  site.keep(JSON.stringify({ ...visit, ticket: "" }), site.code);
  showDoor(site.code, problem);
}

/** @param {Notice} notice @param {string} wish */
function hear(notice, wish) {
  switch (notice.kind) {
    case "build":
      if (notice.hash !== doorMark?.getAttribute("content")) location.reload();
      break;
    case "welcome":
      takeSeat(notice, wish);
      break;
    case "company":
      if (phase !== "welcomed" && phase !== "playing") break;
      showCompany(visit.name, notice.others, notice.isWaiting);
      if (phase === "playing" || notice.isWaiting || notice.others.length === 0) break;
      phase = "playing";
      invitation.close();
      break;
    case "refused":
      if (notice.why === "CodeIsTaken") askForGame(randomLetters(4), wish);
      else if (notice.why === "RoomIsFull" && !visit.code) askForGame("");
      else goToDoor(notice.words);
      break;
    case "ended":
      phase = "over";
      line?.world?.end();
      if (notice.gone === null) showEnding("The game is over", "");
      else showEnding(`${notice.gone} has gone`, `If ${notice.gone} comes back, you play again.`);
      break;
    case "moved":
      line?.close();
      phase = "over";
      showEnding("This game has moved to another tab", "");
      break;
    case "closed":
      loseServer(notice.isSilent || !navigator.onLine, wish);
  }
}

/** @param {{ place: number, seed: number | null, isBack: boolean }} welcome @param {string} wish */
function takeSeat({ place, seed, isBack }, wish) {
  if (phase === "lost" && !isBack) {
    hangUp();
    phase = "over";
    return showEnding("The server is back", "It no longer has your game.");
  }
  const fits = earlyWorld?.readyState === WebSocket.CONNECTING && seed === seat?.seed;
  [phase, seat, site.code, ending.hidden] = ["welcomed", { place, seed }, visit.code, true];
  site.keep(JSON.stringify(visit), visit.code);
  showCompanyBar(visit.code, `${site.link}#${visit.code}`);
  if (wish === "new" && !isBack) invitation.showModal();
  line?.beat();
  if (fits && line) return earlyWorld?.open(line);
  earlyWorld?.end();
  void start();
}

/** @param {boolean} isCut Whether the network is at fault, and not the server. @param {string} wish */
function loseServer(isCut, wish) {
  const title = isCut ? "The connection is lost" : "The server has gone";
  if (doorDialog.open) return goToDoor("The server cannot be reached. Try again in a moment.");
  if (phase === "over" || phase === "quit") return showEnding(title, "");
  if (phase === "playing" || phase === "lost") {
    if (phase === "playing") showEnding(title, "Trying to reach it again…", !isCut);
    phase = "lost";
  } else {
    showEnding(title, "The next game begins when it answers.", false);
    phase = "asking";
  }
  retryTimer = setTimeout(() => knock(wish === "new" ? "either" : wish), RETRY_SECONDS * 1000);
}

function noticeQuit() {
  hangUp();
  phase = "quit";
  // A crash has a report of its own, which comes just after this.
  queueMicrotask(() => report.hidden && phase === "quit" && showEnding("The game is over", ""));
}

/** The first world of a page plays on the door's line. */
function socketForWorld() {
  if (line?.world) return undefined;
  const world = new WorldSocket(noticeQuit);
  if (phase === "quit") {
    ending.hidden = true;
    askForGame(visit.code);
    earlyWorld = world;
  } else if (line && (phase === "welcomed" || phase === "playing")) {
    world.open(line);
  } else {
    world.end();
  }
  return world;
}

/** @param {Site} where */
function openDoor(where) {
  site = where;
  doorway.socket = socketForWorld;
  visit = { ...visit, ...JSON.parse(site.visit ?? "{}") };
  nameField.value = visit.name;
  onClick("#door-invited", () => askForGame(site.code));
  onClick("#door-anyone", () => askForGame(""));
  onClick("#door-make", () => askForGame(randomLetters(4), "new"));
  onClick("#door-join", () => {
    const code = plainCode(codeField.value);
    if (code) askForGame(code, "known");
    else showDoor(site.code, "Type the code of your friend's room.");
  });
  onClick("#company-leave", () => goToDoor());
  onClick("#ending-next", () => askForGame(visit.code));

  tableFillers.push(({ variables }) => {
    if (!seat || variables.has("UNIVERSE_REPLAY")) return;
    variables.set("UNIVERSE_VISITOR", encoder.encode(String(seat.place)));
    if (seat.seed !== null) variables.set("UNIVERSE_SEED", encoder.encode(String(seat.seed)));
  });
  on("start", () => queueMicrotask(() => (ending.hidden = true)));
  on("ended", () => {
    report.hidden = true;
    if (ending.hidden) noticeQuit();
  });
  for (const kind of ["open", "close"]) on(kind, ([id]) => id === INSPECTOR && line?.beat());
  document.addEventListener("visibilitychange", () => line?.beat());

  // The seat is kept for a reload. But a page in the back/forward cache must not stay in line.
  addEventListener("pagehide", () => {
    clearTimeout(retryTimer);
    line?.close();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  if (visit.ticket && visit.code === site.code) {
    phase = "asking";
    knock();
  } else {
    showDoor(site.code);
  }
}

/** A browser may forbid storage. A reload then asks for the name again. @param {() => string | null | void} use */
function ifStorable(use) {
  try {
    return use() ?? null;
  } catch {
    return null;
  }
}

if (doorMark instanceof HTMLElement) {
  const isThisMachine = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const origin = isThisMachine && doorMark.dataset.address ? `http://${doorMark.dataset.address}` : location.origin;
  const key = `universe-door ${location.pathname}`;
  const hasRooms = doorMark.dataset.hasRooms === "true";
  for (const part of ["#door-make", "#door-friend"]) element(part, HTMLElement).hidden = !hasRooms;
  addEventListener("hashchange", () => location.reload());
  openDoor({
    path: `${location.pathname}?door`,
    link: origin + location.pathname,
    code: plainCode(new URLSearchParams(location.hash.slice(1)).keys().next().value ?? ""),
    visit: ifStorable(() => sessionStorage.getItem(key)),
    keep(text, code) {
      ifStorable(() => sessionStorage.setItem(key, text));
      history.replaceState(null, "", code ? `#${code}` : location.pathname);
    },
  });
} else if (parent !== window && location.search) {
  // The playground cannot know that a program is a shared world until it runs.
  const given = new URLSearchParams(location.search);
  on("fact", ([nameLength], bytes) => {
    if (decoder.decode(bytes.subarray(0, nameLength)) !== "is-shared" || doorway.socket) return;
    stopProgram();
    openDoor({
      path: location.pathname.replace(/game$/, "room"),
      link: location.href.replace(/\/game\?.*/, ""),
      code: plainCode(given.get("code") ?? ""),
      visit: given.get("visit") || null,
      keep: (text, code) => parent.postMessage({ kind: "visit", text, code }, "*"),
    });
  });
}
