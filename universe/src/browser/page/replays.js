// Plays the recordings that are dropped on the page, or chosen.

/** A recording that takes longer than this to begin is taken to be good. */
const MILLISECONDS_OF_A_TRIAL = 10_000;
/** Any line but those of a header, and the checks. */
const EVENT_LINE = /^\s*\((?!recording|of |seed|run |simulations|program|remembered|check)/im;

const replayEnd = element("#replay-end", HTMLElement);
let hasReplayEnded = false;

/** Begins a recording in a worker of its own, so that a bad one costs no game. Gives what is wrong, or "".
 * @param {string} name @param {Table} files @returns {Promise<string>} */
async function problemOfRecording(name, files) {
  const { module, assets } = await (unpacked ??= unpackProgram());
  const trial = new Worker(workerUrl);
  const tables = {
    args: tableOfTexts([...program.args.entries()]),
    variables: tableOfTexts([["UNIVERSE_REPLAY", name], ["UNIVERSE_SEED", newSeed()]]),
    files: inBothCases(new Map([...assets, ...files])),
  };
  trial.postMessage({ module, tables });
  /** @type {Promise<string>} */
  const problem = new Promise((resolve) => {
    setTimeout(resolve, MILLISECONDS_OF_A_TRIAL, "");
    trial.addEventListener("message", (/** @type {MessageEvent<Message[]>} */ { data }) => {
      for (const { kind, bytes } of data) {
        if (kind === "error") resolve(decoder.decode(bytes));
        // A crash may be just what the recording is to show.
        if (["rest", "ended", "panic", "trap"].includes(kind)) resolve("");
      }
    });
  });
  return problem.finally(() => trial.terminate());
}

/** @param {File[]} chosen */
async function playRecordings(chosen) {
  if (chosen.length === 0) return;
  /** @type {Table} */
  const files = new Map();
  for (const file of chosen) {
    if (!isRecording(file)) return notify(`${file.name} is not a recording: those end in .rec`);
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return notify(`${file.name} cannot be read`);
    files.set(file.name, new Uint8Array(bytes));
  }
  for (const name of files.keys()) {
    const problem = await problemOfRecording(name, files);
    if (problem) return notify(problem);
  }
  const hasEvents = [...files.values()].some((bytes) => EVENT_LINE.test(decoder.decode(bytes)));
  if (!hasEvents) return notify(`${chosen[0].name} has no events to play`);
  await start({ UNIVERSE_REPLAY: chosen[0].name, UNIVERSE_RECORD: "" }, files);
}

function showReplayEnd() {
  replayEnd.hidden = !hasReplayEnded || windows.has(INSPECTOR);
}

// A replay writes no recording, so Save gives those that it plays.
on("start", () => {
  for (const [index, [name, bytes]] of [...lastStart[1]].entries()) {
    const file = new WrittenFile(name);
    file.write(0, bytes);
    writtenFiles.set(-1 - index, file);
  }
});
on("replay-ended", () => (hasReplayEnded = true));
for (const kind of ["main", "stop"]) on(kind, () => (hasReplayEnded = false));
for (const kind of ["replay-ended", "main", "stop", "open", "close"]) on(kind, showReplayEnd);
onClick("#replay-again", () => void start(...lastStart));
onClick("#replay-leave", () => void start());

const chooser = element("#chooser", HTMLInputElement);
chooser.addEventListener("change", () => {
  void playRecordings([...(chooser.files ?? [])]);
  chooser.value = "";
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  void playRecordings([...(event.dataTransfer?.files ?? [])]);
});
