// What the door shows: the way in, the bar that names the company, and a card when a game has ended.

const DOOR_HTML = `
<dialog id="door" class="door" aria-labelledby="door-title"><div class="card">
  <h1 id="door-title"></h1>
  <label>Your name <input id="door-name" maxlength="16" autocomplete="nickname" enterkeyhint="go"></label>
  <button id="door-invited" class="primary"></button>
  <button id="door-anyone">Play with anyone</button>
  <button id="door-make">Make a room for friends</button>
  <div id="door-friend" class="row">
    <input id="door-code" aria-label="A friend's code" placeholder="A friend's code"
      autocapitalize="characters" autocomplete="off" spellcheck="false" enterkeyhint="go">
    <button id="door-join">Join</button>
  </div>
  <p id="door-problem" role="alert"></p>
</div></dialog>
<dialog id="invitation" class="door" aria-labelledby="invitation-title"><div class="card">
  <h1 id="invitation-title">Friends join with this code</h1>
  <p id="invitation-code"></p>
  <label>or with this link <input id="invitation-link" readonly></label>
  <div class="actions">
    <button id="invitation-copy">Copy the link</button>
    <button id="invitation-close" class="primary" autofocus>Play</button>
  </div>
</div></dialog>
<nav id="company" hidden>
  <span id="company-names" role="status"></span>
  <button id="company-invite"></button>
  <button id="company-leave">Leave</button>
</nav>
<section id="ending" class="card" role="alertdialog" aria-labelledby="ending-title" hidden>
  <h1 id="ending-title"></h1>
  <p id="ending-text"></p>
  <button id="ending-next" class="primary">Next game</button>
</section>`;

/** @type {Record<string, string>} */
const PRESENCE_WORDS = { Paused: "has paused", Hidden: "is in another tab", Lost: "has lost the connection" };

document.body.insertAdjacentHTML("beforeend", DOOR_HTML);
const doorDialog = element("#door", HTMLDialogElement);
const invitation = element("#invitation", HTMLDialogElement);
const companyBar = element("#company", HTMLElement);
const ending = element("#ending", HTMLElement);
const nameField = element("#door-name", HTMLInputElement);
const codeField = element("#door-code", HTMLInputElement);
const linkField = element("#invitation-link", HTMLInputElement);
const nextButton = element("#ending-next", HTMLButtonElement);

/** For each partner, their latest beat and when it was first seen. @type {Map<string, number[]>} */
let latestBeats = new Map();

/** @param {string} selector @param {string} text */
function setText(selector, text) {
  const found = element(selector, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
  return found;
}

/** @param {string} invitedTo The code in the page's address. @param {string} problem */
function showDoor(invitedTo, problem = "") {
  setText("#door-title", program.name);
  setText("#door-invited", `Join room ${invitedTo}`).hidden = !invitedTo;
  setText("#door-problem", problem);
  element("#door-anyone", HTMLElement).classList.toggle("primary", !invitedTo);
  ending.hidden = companyBar.hidden = true;
  invitation.close();
  if (!doorDialog.open) doorDialog.showModal();
}

/** @param {string} code @param {string} link */
function showCompanyBar(code, link) {
  doorDialog.close();
  setText("#invitation-code", code);
  setText("#company-invite", `Room ${code}`).hidden = !code;
  linkField.value = link;
  companyBar.hidden = false;
  document.body.classList.add("with-company");
  layOut();
}

/** @param {string} me @param {Member[]} others @param {boolean} isWaiting */
function showCompany(me, others, isWaiting) {
  const now = performance.now() / 1000;
  const earlier = latestBeats;
  latestBeats = new Map();
  const names = others.map(({ name, presence, beats }, index) => {
    const key = `${index} ${name}`;
    const [known, since] = earlier.get(key) ?? [-1, now];
    const isSame = beats === known;
    latestBeats.set(key, [beats ?? -1, isSame ? since : now]);
    // A hidden tab's timers are slow, so its silence says nothing.
    const isSilent = isSame && presence !== "Hidden" && now - since > MOST_MISSED_BEATS * BEAT_SECONDS;
    return { name, news: PRESENCE_WORDS[isSilent ? "Lost" : presence] };
  });
  const news = names.filter((it) => it.news).map((it) => `${it.name} ${it.news}`);
  const list = new Intl.ListFormat("en").format(names.map((it) => it.name));
  let words = `${me}, you play with ${list}`;
  if (news.length > 0) words = news.join(". ");
  else if (isWaiting) words = list ? `${me}, you wait with ${list}` : `${me}, you wait for a partner`;
  else if (!list) words = `${me}, you are the only one here`;
  setText("#company-names", words).classList.toggle("news", news.length > 0);
}

/** @param {string} title @param {string} text @param {boolean} offersNext */
function showEnding(title, text, offersNext = true) {
  setText("#ending-title", title);
  setText("#ending-text", text);
  setText("#company-names", "");
  nextButton.hidden = !offersNext;
  ending.hidden = false;
  invitation.close();
}

// The playground's frame allows no form.
doorDialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  const selector = event.target === codeField ? "#door-join" : ".primary:not([hidden])";
  event.preventDefault();
  element(selector, HTMLButtonElement, doorDialog).click();
});
doorDialog.addEventListener("cancel", (event) => event.preventDefault());
onClick("#company-invite", () => invitation.showModal());
onClick("#invitation-close", () => invitation.close());
invitation.addEventListener("close", () => document.activeElement instanceof HTMLElement && document.activeElement.blur());
onClick("#invitation-copy", () => {
  linkField.select();
  // Only https has `navigator.clipboard`, and a class often plays without it.
  if (document.execCommand("copy")) setText("#invitation-copy", "Copied");
});
