// The game beside the playground's editor, which hands it each build.

/** @type {TestResults} */
const NO_RESULTS = { error: null, passed: 0, failed: [], waiting: [], untested: [] };
let testing = new AbortController();
let lastResults = NO_RESULTS;

/** @param {FromFrame} message */
function tellEditor(message) {
  parent.postMessage(message, "*");
}

/** @param {Extract<ToFrame, { kind: "run" }>} message */
async function takeBuild({ number, module, assets, outline, error, restart }) {
  showProblem(null);
  if (restart) startOverWith({ module, assets });
  else carryOnWith({}, { module, assets });
  testing.abort();
  const { signal } = (testing = new AbortController());
  showTests(lastResults, true);
  const results = outline ? await runTests({ module, assets }, outline, signal, (soFar) => showTests(soFar, false)) : { ...NO_RESULTS, error: error ?? "" };
  if (signal.aborted) return;
  showTests((lastResults = results), false);
  if (results.error !== null || results.failed.length > 0) testSection.open = true;
  tellEditor({ kind: "results", number, results });
}

/** @param {Build} build */
function startOverWith(build) {
  unpacked = Promise.resolve(build);
  void start();
}

/** @param {Extract<ToFrame, { kind: "try" }>} message */
async function takeTry({ code, toKeep, module, assets, error }) {
  printed.open = true;
  showPrinted(`> ${code}\n`, false);
  if (error !== null) return showPrinted(error, true);
  const run = await runAside({ module, assets }, { UNIVERSE_SEED: seed }, new AbortController().signal);
  showPrinted(run.printed, false);
  if (run.problem !== undefined) return showPrinted(`${run.problem}\n`, true);
  tellEditor({ kind: "keep", code: toKeep });
  if (!run.file) return;
  const isSound = run.file.name.endsWith(".wav");
  const src = URL.createObjectURL(new Blob([run.file.bytes()], { type: isSound ? "audio/wav" : "image/png" }));
  const shown = isSound ? make("audio", { src, controls: true, autoplay: true }) : make("img", { src, alt: `The picture of ${code}` });
  shown.addEventListener("load", () => shown.scrollIntoView({ block: "nearest" }));
  printedText.append(shown);
}

addEventListener("message", (/** @type {MessageEvent<ToFrame>} */ { source, data }) => {
  if (source !== parent) return;
  if (data.kind === "run") void takeBuild(data);
  if (data.kind === "try") void takeTry(data);
  if (data.kind === "error") showProblem(data.text);
  if (data.kind === "focus") focus();
});

addEventListener("keydown", (event) => {
  if (event.key !== "F2" && !(event.key === "Enter" && (event.ctrlKey || event.metaKey))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  tellEditor({ kind: "key", key: event.key });
}, { capture: true });

for (const kind of ["open", "close", "ended"]) on(kind, () => tellEditor({ kind: "needs-room", isSo: windows.has(INSPECTOR) || windows.size > 1 }));
onText("go-to", (place) => tellEditor({ kind: "go-to", place }));
tellEditor({ kind: "ready" });
