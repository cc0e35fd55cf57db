// The program that is open: its code, its game, and the way from one to the other.

import { Code } from "./code.js";
import { element, say } from "./elements.js";
import { Game } from "./game.js";
import { order } from "./server.js";
import { fromBase64 } from "./transfer.js";
import { assetsOf, keepVersion, load, onOtherTab, remember, save } from "./work.js";

export const ROOT = "src/main.rs";
const MILLISECONDS_TO_CHECK = 700;
const MILLISECONDS_BETWEEN_VERSIONS = 120_000;
/** An edit that takes out so many letters has a version kept first. */
const LARGE_CUT = 200;

/** It tells of "opened" for another program, and of "changed" for its files or their errors. */
export class Desk extends EventTarget {
  /** @type {Work} */
  work = { version: 0, id: "", name: "", files: {}, revision: "", time: 0 };
  /** @type {Assets} */
  assets = {};
  /** @type {Diagnostic[]} */
  diagnostics = [];
  /** @type {Game | undefined} */
  game;
  /** The statements that have been tried. */
  tried = "";
  runs = 0;
  checkTimer = 0;
  versionTime = 0;
  /** Gets the results of the latest run. @type {(results: TestResults | undefined) => void} */
  onResults = () => {};

  /** @param {Setup} setup */
  constructor(setup) {
    super();
    this.setup = setup;
    this.code = new Code((path, text) => this.edit(path, text), setup.mistakes);
    onOtherTab((id) => id === this.work.id && void this.reload());
  }

  /** @param {Work} work */
  async open(work) {
    const assets = await assetsOf(work.id);
    Object.assign(this, { work, assets, diagnostics: [], tried: "" });
    remember("last", work.id);
    history.replaceState(null, "", `#${work.id}`);
    this.game = new Game(work.id, (message) => this.hear(message));
    document.body.classList.remove("wide-game");
    this.code.clear();
    this.showFiles();
    this.dispatchEvent(new Event("opened"));
    void this.run();
  }

  async reload() {
    this.work = load(this.work.id) ?? this.work;
    this.showFiles();
    this.assets = await assetsOf(this.work.id);
    this.showFiles();
  }

  /** @param {string} path */
  showFiles(path = this.code.path) {
    this.code.follow(this.work.files);
    this.code.show(path in this.work.files ? path : ROOT);
    this.dispatchEvent(new Event("changed"));
  }

  /** @param {string} path @param {string} text */
  edit(path, text) {
    const isLargeCut = this.work.files[path].length - text.length > LARGE_CUT;
    if (isLargeCut || Date.now() - this.versionTime > MILLISECONDS_BETWEEN_VERSIONS) this.keepVersion("Before an edit");
    this.work.files[path] = text;
    save(this.work);
    this.checkSoon();
  }

  /** Saves another set of files, and keeps the old one as a version. @param {Record<string, string>} files @param {string} reason @param {string} [shown] */
  setFiles(files, reason, shown) {
    this.keepVersion(reason);
    this.work.files = { ...files };
    save(this.work);
    this.showFiles(shown);
    this.checkSoon();
  }

  /** @param {string} reason */
  keepVersion(reason) {
    this.versionTime = Date.now();
    void keepVersion(this.work, reason);
  }

  /** The compiler needs the assets only if the code includes them. @returns {Program} */
  program(withAssets = Object.values(this.work.files).some((text) => text.includes("include_"))) {
    return { name: this.work.name, files: { ...this.work.files }, assets: withAssets ? this.assets : {} };
  }

  checkSoon() {
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => void this.check(), MILLISECONDS_TO_CHECK);
  }

  async check() {
    const { revision } = this.work;
    const answer = await order(this.program(), { job: "check" }).catch(() => undefined);
    if (answer && revision === this.work.revision) this.underline(answer.diagnostics);
  }

  /** @param {Diagnostic[]} diagnostics */
  underline(diagnostics) {
    this.diagnostics = diagnostics;
    this.code.underline(diagnostics);
    this.dispatchEvent(new Event("changed"));
  }

  /**
   * Builds the program and hands it to the game. Gives the results of its tests, if it gets so far.
   * @param {{ restart?: boolean, check?: string }} options `check` has more tests, for the module `exercise`.
   * @returns {Promise<TestResults | undefined>}
   */
  async run({ restart = false, check } = {}) {
    const [number, program, { revision }] = [(this.runs += 1), this.program(), this.work];
    this.onResults(undefined);
    clearTimeout(this.checkTimer);
    this.keepVersion("Run");
    if (check !== undefined) {
      program.files[ROOT] += "\n#[cfg(test)] mod exercise;\n";
      program.files["src/exercise.rs"] = `${check}use super::*;\n`;
    }
    say("Building…");
    const fail = (/** @type {Error} */ { message }) => void (number === this.runs && this.showError(`It was not run: ${message}.`, "It was not run"));
    const answer = await order(program, { job: "run" }).catch(fail);
    if (!answer || number !== this.runs) return undefined;
    const error = answer.diagnostics.find(({ is_error }) => is_error)?.rendered ?? null;
    if (revision === this.work.revision) this.underline(answer.diagnostics);
    if (!answer.is_built) return void this.showError(error ?? "", "It does not compile");
    say("Running");
    // A build says nothing of warnings.
    if (error === null) this.checkSoon();
    const { bytes: module, outline } = answer;
    void this.game?.send({ kind: "run", number, name: program.name, module, assets: this.assetBytes(), outline, error, restart });
    return new Promise((resolve) => (this.onResults = resolve));
  }

  /** @param {string} code */
  async tryExpression(code) {
    say("Building…");
    const answer = await order(this.program(), { job: "try", code, earlier: this.tried });
    say("");
    if (!answer) return;
    const error = answer.diagnostics.find(({ is_error }) => is_error)?.rendered ?? null;
    await this.game?.send({ kind: "try", code, toKeep: answer.text, module: answer.bytes, assets: this.assetBytes(), error });
  }

  async format() {
    const [{ revision }, file] = [this.work, this.code.path];
    const answer = await order(this.program(false), { job: "format", file });
    if (answer && revision === this.work.revision && file === this.code.path) this.code.replace(answer.text);
  }

  assetBytes() {
    return new Map(Object.entries(this.assets).map(([path, text]) => [path, fromBase64(text)]));
  }

  /** @param {string} text @param {string} status */
  showError(text, status) {
    say(status);
    void this.game?.send({ kind: "error", text });
  }

  /** @param {FromFrame} message */
  hear(message) {
    if (message.kind === "go-to") this.goTo(String(message.place));
    if (message.kind === "key") dispatchEvent(new KeyboardEvent("keydown", { key: message.key === "F2" ? "F2" : "Enter", ctrlKey: message.key !== "F2" }));
    if (message.kind === "needs-room") document.body.classList.toggle("wide-game", message.isSo);
    if (message.kind === "keep") this.tried += String(message.code);
    if (message.kind === "results" && message.number === this.runs) {
      this.code.markUntested(message.results.passed + message.results.failed.length > 0 ? message.results.untested : []);
      this.onResults(message.results);
    }
  }

  /** @param {string} place Such as `src/main.rs:12:5`. */
  goTo(place) {
    const [path, line, column = "1"] = place.split(":");
    if (!Object.hasOwn(this.work.files, path)) return;
    this.showFiles(path);
    this.code.goTo(Number(line), Number(column));
  }

  switchFocus() {
    if (element("#game", HTMLElement).contains(document.activeElement)) this.code.view.focus();
    else this.game?.focus();
  }
}
