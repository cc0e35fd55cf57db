// The door's connection to the server, on which the world's own messages travel too.
// `universe/rooms/src/door.rs` has what the two say.

/**
 * @typedef {{ name: string, presence: string, beats: number | null }} Member
 * @typedef {{ kind: "build", hash: string }
 *   | { kind: "welcome", place: number, seed: number | null, isBack: boolean }
 *   | { kind: "refused", why: string, words: string }
 *   | { kind: "company", others: Member[], isWaiting: boolean }
 *   | { kind: "ended", gone: string | null }
 *   | { kind: "moved" }
 *   | { kind: "closed", isSilent: boolean }} Notice The page itself makes the last kind.
 * @typedef {{ name: string, code: string, ticket: string }} Visit
 */

const BEAT_SECONDS = 2;
/** One who misses so many beats in a row has lost the connection. */
const MOST_MISSED_BEATS = 3;

/** What a world takes for its socket. The door has registered already, so this answers for the server. */
class WorldSocket extends EventTarget {
  /** @type {WebSocket["readyState"]} */
  readyState = WebSocket.CONNECTING;
  /** @type {Line | undefined} */
  line;
  hasGreeted = false;

  /** @param {() => void} onQuit Comes if the program closes it. */
  constructor(onQuit) {
    super();
    this.onQuit = onQuit;
  }

  get bufferedAmount() {
    return this.line?.socket.bufferedAmount ?? 0;
  }

  /** @param {Line} line */
  open(line) {
    [this.line, this.readyState, line.world] = [line, WebSocket.OPEN, this];
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  /** @param {Parameters<WebSocket["send"]>[0]} bytes */
  send(bytes) {
    if (this.hasGreeted) return this.line?.socket.send(bytes);
    this.hasGreeted = true;
    this.line?.signal("enter");
    this.receive("(OKAY)\n");
  }

  /** @param {string | ArrayBuffer} data */
  receive(data) {
    if (this.hasGreeted) this.dispatchEvent(new MessageEvent("message", { data }));
  }

  close() {
    if (this.readyState === WebSocket.CLOSED) return;
    this.end();
    this.onQuit();
  }

  /** Tells the program that the server has closed it. */
  end() {
    if (this.line?.world === this) this.line.world = undefined;
    this.readyState = WebSocket.CLOSED;
    queueMicrotask(() => this.dispatchEvent(new Event("close")));
  }
}

class Line {
  /** @type {WorldSocket | undefined} */
  world;
  missedBeats = 0;

  /** @param {string} path @param {Visit} visit @param {string} wish @param {(notice: Notice) => void} onNotice */
  constructor(path, { name, code, ticket }, wish, onNotice) {
    this.onNotice = onNotice;
    this.socket = openSocket(path);
    this.timer = setInterval(() => this.beatOnTime(), BEAT_SECONDS * 1000);
    this.listening = new AbortController();
    const options = { signal: this.listening.signal };
    const facts = Object.entries({ name, room: code, ticket, wish });
    const greeting = facts.map(([key, text]) => `(${key} "${text.replace(/["\\]/g, "\\$&")}")`).join(" ");
    this.socket.addEventListener("open", () => this.socket.send(`(REGISTER (${greeting}))\n`), options);
    this.socket.addEventListener("message", ({ data }) => this.receive(data), options);
    this.socket.addEventListener("close", () => this.lose(false), options);
  }

  /** @param {string | ArrayBuffer} data */
  receive(data) {
    this.missedBeats = 0;
    if (typeof data === "string" && data.startsWith(";")) this.onNotice(JSON.parse(data.slice(1)));
    else this.world?.receive(data);
  }

  /** @param {string} word */
  signal(word) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(`(universe-door ${word})\n`);
  }

  beat() {
    if (document.hidden) this.signal("hidden");
    else this.signal(windows.has(INSPECTOR) ? "paused" : "here");
  }

  /** It counts beats, and reads no clock, so the time that a phone sleeps does not count. */
  beatOnTime() {
    this.missedBeats += 1;
    if (this.missedBeats > MOST_MISSED_BEATS) this.lose(true);
    else this.beat();
  }

  /** @param {boolean} isSilent */
  lose(isSilent) {
    this.close();
    this.onNotice({ kind: "closed", isSilent });
  }

  /** No notice comes after this. */
  close() {
    clearInterval(this.timer);
    this.listening.abort();
    this.socket.close();
    this.world?.end();
  }
}
