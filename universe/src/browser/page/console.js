// Shows what the program prints in the browser's console, a line at a time.

/** The start of a line, for its standard output and for its standard error. */
const unfinishedLines = ["", ""];

/** @param {number} stream @param {string} line */
function logLine(stream, line) {
  (stream === 0 ? console.log : console.warn)("%s", line);
}

function logUnfinishedLines() {
  for (const [stream, line] of unfinishedLines.entries()) if (line) logLine(stream, line);
  unfinishedLines.fill("");
}

onText("print", (text, [stream]) => {
  const all = unfinishedLines[stream] + text;
  const end = all.lastIndexOf("\n");
  if (end >= 0) logLine(stream, all.slice(0, end));
  unfinishedLines[stream] = all.slice(end + 1);
});
on("rest", logUnfinishedLines);
on("stop", logUnfinishedLines);
