// Asks `cargo universe watch --web` for each new build, and for the results of its tests.

const MILLISECONDS_BETWEEN_ASKING = 100;
/** So many requests in a row have to fail before the page says so. */
const FAILURES_TO_TELL = 10;

/** @typedef {{ watch: string, build: number, error: string | null, tests: number }} News */

/** @type {News | undefined} */
let lastNews;

/** @param {string} path */
async function ask(path) {
  return (await fetch(path, { signal: AbortSignal.timeout(20_000) })).json();
}

async function takeNews() {
  /** @type {News} */
  const news = await ask("news");
  // Another command has the port now, perhaps for another project.
  if (lastNews && news.watch !== lastNews.watch) return location.reload();
  showProblem(news.error);
  if (news.build !== program.build) carryOnWith(await ask("program"));
  if (news.tests !== lastNews?.tests) {
    const { results, stale } = await ask("tests");
    showTests(results, stale);
  }
  lastNews = news;
}

async function followBuilds() {
  for (let failures = 0; ; ) {
    failures = await takeNews().then(() => 0, () => failures + 1);
    if (failures >= FAILURES_TO_TELL) showProblem("`cargo universe watch` does not answer. Edits show again when it does.");
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_ASKING));
  }
}

void followBuilds();
