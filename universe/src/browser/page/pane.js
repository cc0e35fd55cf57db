// The pane beside the game, for one who is writing it: the compiler's error, the tests, and what the
// program prints. The tab of `cargo universe watch --web` has it, and so has the playground.

const MOST_PRINTED_PARTS = 1000;
/** A place in the student's code, such as `src/main.rs:12`. */
const PLACE = /((?:src|tests|examples)\/[\w./-]+\.rs:\d+(?::\d+)?)/;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(string | Node)} content
 */
function make(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

const problemText = make("pre", {});
const problem = make("section", { id: "problem", role: "alert", hidden: true }, problemText);
const testSummary = make("summary", {}, "Testing…");
const testDetails = make("div", {});
const testSection = make("details", { id: "tests", className: "waiting" }, testSummary, testDetails);
const printedText = make("pre", {});
const printed = make("details", { id: "printed", open: true, hidden: true }, make("summary", {}, "Printed"), printedText);
document.body.prepend(
  make("div", { id: "game-area" }, stage, report, element("#notices", HTMLElement)),
  make("aside", { id: "pane", ariaLabel: "Errors, tests and printed lines" }, problem, testSection, printed),
);
new ResizeObserver(layOut).observe(stage);

// The game gets the keys back, unless it was a key that did this.
for (const summary of document.querySelectorAll("summary")) {
  summary.addEventListener("pointerup", () => setTimeout(() => summary.blur()));
}

/** `text`, in which each place is a button if there is an editor to go to. @param {string} text */
function withPlaces(text) {
  if (!listeners.has("go-to")) return [text];
  const link = (/** @type {string} */ place) =>
    make("button", { className: "place", onclick: () => dispatch("go-to", [], encoder.encode(place)) }, place);
  return text.split(PLACE).map((part, index) => (index % 2 === 1 ? link(part) : part));
}

/** A selection in it outlives a call with the same text. @param {string | null} text */
function showProblem(text) {
  if (problemText.textContent !== (text ?? "")) problemText.replaceChildren(...withPlaces(text ?? ""));
  problem.hidden = text === null;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** As the command's `testing/rows.rs` has it. @param {TestResults} results @returns {[string, string]} */
function summaryOf({ error, passed, failed, waiting, untested }) {
  if (error !== null) return ["failed", "The tests do not compile"];
  const count = passed + failed.length + waiting.length;
  if (count === 0) return ["waiting", "There are no tests yet"];
  let words = `${passed} of ${counted(count, "test")} pass`;
  if (passed === count) words = count === 1 ? "The test passes" : `All ${count} tests pass`;
  if (count === 1 && failed.length === 1) words = "The test fails";
  if (waiting.length > 0) words += `, with ${waiting.length} still to end`;
  if (failed.length > 0) return ["failed", words];
  if (untested.length === 1) return ["untested", `${words}, but 1 line is untested`];
  if (untested.length > 1) return ["untested", `${words}, but ${untested.length} lines are untested`];
  return [waiting.length > 0 ? "waiting" : "passed", words];
}

/** @param {[string, (string | Node)[]][]} rows Each has a label, and what stands beside it. */
function labelledRows(rows) {
  const cells = rows.flatMap(([label, content]) => [
    make("dt", {}, ...withPlaces(label)),
    make("dd", {}, make("pre", {}, ...content)),
  ]);
  return make("dl", {}, ...cells);
}

/** @param {[string, TestFailure]} failure */
function partsOfFailure([name, { place, message, values, pictures, printed: output }]) {
  const rows = Object.entries({ got: values?.[0], expected: values?.[1], printed: output || undefined });
  const figure = (/** @type {string} */ png, /** @type {number} */ index) => {
    const role = ["got", "expected", "difference"][index];
    const picture = make("img", { src: `data:image/png;base64,${png}`, alt: `The picture: ${role}` });
    return make("figure", {}, picture, make("figcaption", {}, role));
  };
  return [
    make("h2", {}, ...withPlaces(place ? `${name} fails at ${place}` : `${name} fails`)),
    make("pre", {}, ...withPlaces(message)),
    labelledRows(rows.flatMap(([label, text]) => (text === undefined ? [] : [[label, [text]]]))),
    ...pictures.map(figure),
  ];
}

/** @param {Piece} piece @returns {[string, (string | Node)[]]} */
function rowOfPiece({ file, line, code, from, to }) {
  const [before, own, after] = [[0, from], [from, to], [to]].map((ends) => Array.from(code).slice(...ends).join(""));
  return [`${file}:${line}`, [before.trimStart(), make("mark", {}, own), after]];
}

/** If they are `stale`, the tests of a later edit are on their way. @param {TestResults} results @param {boolean} stale */
function showTests(results, stale) {
  const [kind, words] = stale ? ["stale", "Testing…"] : summaryOf(results);
  testSection.className = kind;
  testSummary.textContent = words;
  const heading = (/** @type {string} */ text) => make("h2", { className: "untested" }, text);
  testDetails.replaceChildren(
    ...results.failed.flatMap(partsOfFailure),
    ...results.waiting.map((name) => heading(`${name} has not ended yet`)),
  );
  if (results.error !== null && problem.hidden) testDetails.append(make("pre", {}, "\n", ...withPlaces(results.error)));
  if (results.untested.length > 0) {
    testDetails.append(heading("No test reaches these lines:"), labelledRows(results.untested.map(rowOfPiece)));
  }
}

/** Whether the printed lines are to be scrolled to their end at the next frame. */
let isFollowingPrinted = false;

/** @param {string} text @param {boolean} isError */
function showPrinted(text, isError) {
  // Measuring once a frame is enough, and each time makes the browser lay the page out.
  if (!isFollowingPrinted) {
    isFollowingPrinted = true;
    const isAtEnd = printed.scrollTop + printed.clientHeight >= printed.scrollHeight - 8;
    requestAnimationFrame(() => {
      if (isAtEnd) printed.scrollTop = printed.scrollHeight;
      isFollowingPrinted = false;
    });
  }
  printed.hidden = false;
  printedText.append(make("span", { className: isError ? "errors" : "" }, ...withPlaces(text)));
  if (printedText.childElementCount > MOST_PRINTED_PARTS) printedText.firstElementChild?.remove();
}

function clearPrinted() {
  printedText.replaceChildren();
  printed.hidden = true;
}

onText("print", (text, [stream]) => showPrinted(text, stream === 1));
onText("log", (line) => showPrinted(`${line}\n`, true));

// The inspector is wide, so the pane goes below it.
for (const kind of ["open", "close", "start"]) on(kind, () => document.body.classList.toggle("inspecting", windows.has(INSPECTOR)));

// The report of a crash leads to its line too.
for (const kind of ["panic", "error"]) {
  on(kind, () => {
    const text = element("#report-text", HTMLElement);
    text.replaceChildren(...withPlaces(text.textContent));
  });
}

addEventListener("keydown", (event) => {
  if (event.key !== "F6") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  testSection.open = !testSection.open;
}, { capture: true });
