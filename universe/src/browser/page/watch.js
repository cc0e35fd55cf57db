// Carries the game from one build to the next. It keeps the program's journal, and hands it to each
// new build, which catches up from it.

let journal = new Uint8Array();
let journalLength = 0;
let seed = newSeed();
/** The report of the crash that the program is to stop before. @type {string | undefined} */
let lastWords;
/** Whether the program has asked to be started again if it dies. */
let wantsRestart = false;
/** Whether the game has gone on under this build. */
let hasPlayed = false;
let isCarryingOn = false;

/** Starts the program again, with the game so far, or with the recording that it plays. */
function carryOn() {
  isCarryingOn = true;
  void start(...lastStart);
  isCarryingOn = false;
}

/** @param {Partial<PackedProgram>} packed @param {Build} [build] The same, if it is unpacked already. */
function carryOnWith(packed, build) {
  Object.assign(program, packed);
  [unpacked, lastWords] = [build && Promise.resolve(build), undefined];
  clearPrinted();
  carryOn();
}

/** A panic ends the worker. Another one takes its place, and stops just before it. */
function restartBeforeCrash() {
  // There is no moment before a crash in `main`, and a replay has no journal to find one by.
  if (!wantsRestart || !doing.handler || "UNIVERSE_REPLAY" in lastStart[0]) return;
  lastWords = element("#report-text", HTMLElement).textContent ?? "";
  showPrinted(`${lastWords}\n`, true);
  carryOn();
}

on("start", () => {
  [wantsRestart, hasPlayed] = [false, false];
  if (isCarryingOn) return;
  [journalLength, lastWords] = [0, undefined];
  seed = newSeed();
  clearPrinted();
});

on("journal", ([place, wants, played], bytes) => {
  [wantsRestart, hasPlayed] = [wants === 1, played === 1];
  journalLength = place + bytes.length;
  if (journalLength > journal.length) {
    const larger = new Uint8Array(2 * journalLength);
    larger.set(journal);
    journal = larger;
  }
  journal.set(bytes, place);
});

/** @param {string} from @param {string} to */
function changeWindows(from, to) {
  for (const frame of document.querySelectorAll(`.window.${from}`)) frame.classList.replace(from, to);
}

// The last build's picture stays in sight until the new one has caught up and drawn.
on("start", () => isCarryingOn && changeWindows("closed", "former"));
on("stop", () => changeWindows("former", "closed"));
on("drawn", () => {
  changeWindows("former", "closed");
  if (windows.size > 0) removeClosedWindows();
});

on("panic", restartBeforeCrash);
on("trap", restartBeforeCrash);
// If it was an edit that ended it, undoing that brings the game back.
on("ended", () => hasPlayed && (journalLength = 0));

tableFillers.push((tables) => {
  tables.variables.set("UNIVERSE_SEED", encoder.encode(seed));
  tables.watch = new Map([["journal", journal.slice(0, journalLength)]]);
  if (lastWords !== undefined) tables.watch.set("last-words", encoder.encode(lastWords));
});
