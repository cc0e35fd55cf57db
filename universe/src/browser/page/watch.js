// Only the page of `cargo universe watch --web` has this script. It keeps the program's journal,
// and hands it to each new build, which catches up from it.

const MILLISECONDS_BETWEEN_ASKING = 100;

const compileError = document.body.appendChild(document.createElement("pre"));
compileError.id = "compile-error";
compileError.hidden = true;

let journal = new Uint8Array();
let journalLength = 0;
let seed = "";
/** The report of the crash that the program is to stop before. @type {string | undefined} */
let lastWords;
/** Whether the program has asked to be started again if it dies. */
let wantsRestart = false;
let isCarryingOn = false;

/** Starts the program again, with the game so far. */
function carryOn() {
  isCarryingOn = true;
  void start();
  isCarryingOn = false;
}

/** A panic ends the worker. Another one takes its place, and stops just before it. */
function restartBeforeCrash() {
  if (!wantsRestart) return;
  lastWords = element("#report-text", HTMLElement).textContent ?? "";
  carryOn();
}

/** @param {string} path */
async function ask(path) {
  return (await fetch(path)).json();
}

async function followBuilds() {
  for (;;) {
    /** @type {{ build: number, error: string | null }} */
    const news = await ask("news");
    compileError.textContent = news.error;
    compileError.hidden = news.error === null;
    if (news.build !== program.build) {
      Object.assign(program, await ask("program"));
      [unpacked, lastWords] = [undefined, undefined];
      carryOn();
    }
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_ASKING));
  }
}

on("start", () => {
  wantsRestart = false;
  if (isCarryingOn) return;
  [journalLength, lastWords] = [0, undefined];
  seed = String(Math.floor(Math.random() * 1e9));
});

on("journal", ([place, wants], bytes) => {
  wantsRestart = wants === 1;
  journalLength = place + bytes.length;
  if (journalLength > journal.length) {
    const larger = new Uint8Array(2 * journalLength);
    larger.set(journal);
    journal = larger;
  }
  journal.set(bytes, place);
});

on("panic", restartBeforeCrash);
on("trap", restartBeforeCrash);
on("ended", () => (journalLength = 0));

tableFillers.push((tables) => {
  tables.variables.set("UNIVERSE_SEED", encoder.encode(seed));
  tables.watch = new Map([["journal", journal.slice(0, journalLength)]]);
  if (lastWords !== undefined) tables.watch.set("last-words", encoder.encode(lastWords));
});

followBuilds().catch(() => notify("The watch has ended, so edits no longer show here."));
