// Comes last, when all other scripts listen.

document.title = program.name;
// The playground's page has none until its first build.
if (program.module) void start();
