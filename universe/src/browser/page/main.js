// Comes last, when all other scripts listen.

document.title = program.name;
// The playground's page has none until its first build.
// A hosted page waits for its door.
if (program.module && !document.querySelector('meta[name="universe-door"]')) void start();
