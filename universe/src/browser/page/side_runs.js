// Runs a test or a tried expression in a worker of its own, beside the game.

const SECONDS_OF_A_SIDE_RUN = 10;
/** When a test has taken this long, the next one starts beside it. */
const MILLISECONDS_OF_PATIENCE = 300;
const MOST_PRINTED_LETTERS = 3000;
/** How Rust begins the message of `assert_eq!`, which ends with the two values. */
const UNEQUAL = /^assertion `left == right` failed(?:: )?([^]*?)\n {2}left: [^]*/;

/**
 * @typedef {object} SideRun
 * @property {string | undefined} problem Why its `main` did not end well.
 * @property {Map<string, Uint8Array>} facts As the library's `protocol.rs` has them.
 * @property {Set<string>} reached
 * @property {string} printed
 * @property {WrittenFile | undefined} file
 */

/** @param {Build} build @param {Record<string, string>} variables @param {AbortSignal} signal @returns {Promise<SideRun>} */
function runAside({ module, assets }, variables, signal) {
  /** @type {SideRun} */
  const run = { problem: undefined, facts: new Map(), reached: new Set(), printed: "", file: undefined };
  const aside = new Worker(workerUrl);
  const tables = { variables: tableOfTexts(Object.entries(variables)), files: inBothCases(assets) };
  aside.postMessage({ module, tables });
  return new Promise((resolve) => {
    const end = (/** @type {string | undefined} */ problem) => {
      aside.terminate();
      clearTimeout(timer);
      resolve({ ...run, problem });
    };
    const timer = setTimeout(end, SECONDS_OF_A_SIDE_RUN * 1000, `still running after ${SECONDS_OF_A_SIDE_RUN} s; it may be in an endless loop`);
    signal.addEventListener("abort", () => end("it was stopped"));
    aside.addEventListener("message", (/** @type {MessageEvent<Message[]>} */ { data }) => {
      for (const { kind, numbers, bytes } of data) {
        const text = () => decoder.decode(bytes);
        if (kind === "fact") noteFact(run, decoder.decode(bytes.subarray(0, numbers[0])), bytes.subarray(numbers[0]));
        if (kind === "print" || kind === "log") run.printed = (run.printed + text() + (kind === "log" ? "\n" : "")).slice(0, MOST_PRINTED_LETTERS);
        if (kind === "create-file") run.file = new WrittenFile(text());
        if (kind === "write-file") run.file?.write(numbers[1], bytes);
        if (kind === "ended") end(numbers[0] === 0 ? undefined : "it returned an error");
        if (kind === "trap") end(`it ${causeOfTrap(text())}`);
        if (kind === "panic" || kind === "error" || kind === "unloadable") end(text());
        if (kind === "rest") end("it calls `run`, which only `main` can do here");
      }
    });
  });
}

/** @param {SideRun} run @param {string} name @param {Uint8Array} bytes */
function noteFact(run, name, bytes) {
  if (name === "reached") run.reached.add(decoder.decode(bytes).trim());
  else run.facts.set(name, bytes);
}

/** @param {Uint8Array} bytes */
function inBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {SideRun} run @param {string | null} panicsWith @returns {TestFailure | undefined} */
function failureOf({ problem, facts, printed: output }, panicsWith) {
  const [panic, got, expected] = ["panic", "got", "expected"].map((name) => facts.has(name) ? decoder.decode(facts.get(name)) : undefined);
  const [, place = null, words] = /^(.*)\n([^]*)/.exec(panic ?? "") ?? [];
  if (panicsWith === null ? problem === undefined : words?.includes(panicsWith)) return undefined;
  /** @type {[string, string] | null} */
  const values = got !== undefined && expected !== undefined ? [got, expected] : null;
  const message = (values ? words?.replace(UNEQUAL, "$1") : words) ?? problem ?? "it should have panicked, and did not";
  const pictures = [0, 1, 2].flatMap((index) => facts.get(`picture-${index}`) ?? []).map(inBase64);
  return { place, message: message.slice(0, MOST_PRINTED_LETTERS), values, pictures, printed: output.trim() };
}

/** @param {Build} build @param {Outline} outline @param {AbortSignal} signal @param {(results: TestResults) => void} onProgress */
async function runTests(build, { hosted_tests: tests, pieces }, signal, onProgress) {
  /** @type {TestResults} */
  const results = { error: null, passed: 0, failed: [], waiting: tests.map(({ name }) => name), untested: [] };
  const reached = new Set();
  const trials = [];
  // Quick tests show only their final results.
  let isSlow = false;
  const showProgress = () => isSlow && !signal.aborted && results.waiting.length > 0 && onProgress(results);
  for (const { name, panics_with } of tests) {
    if (signal.aborted) break;
    const trial = runAside(build, { UNIVERSE_TEST: name, UNIVERSE_SEED: seed }, signal).then((run) => {
      const failure = failureOf(run, panics_with);
      for (const key of run.reached) reached.add(key);
      results.waiting.splice(results.waiting.indexOf(name), 1);
      if (failure) results.failed.push([name, failure]);
      else results.passed += 1;
      showProgress();
      return true;
    });
    trials.push(trial);
    const hasEnded = await Promise.race([trial, new Promise((resolve) => setTimeout(resolve, MILLISECONDS_OF_PATIENCE))]);
    isSlow ||= !hasEnded;
    showProgress();
  }
  await Promise.all(trials);
  const untested = pieces.filter(({ key }) => !reached.has(key));
  results.untested = untested.filter(({ file, line }, index) => file !== untested[index - 1]?.file || line !== untested[index - 1].line);
  return results;
}
