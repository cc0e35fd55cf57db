// Starts the editor's page, and connects its buttons and keys.

import { Desk } from "./desk.js";
import { firstGame, share, showDownloads, showHelp, showPrograms, showVersions } from "./dialogs.js";
import { element, reporting } from "./elements.js";
import { setUpFiles } from "./files.js";
import { openLesson, setUpLessons } from "./lessons.js";
import { ask } from "./server.js";
import { create, load, recall, remember, save } from "./work.js";

/** Opens what the address names: a copy of a shared program, or one of this browser's. @param {Desk} desk */
async function openFirst(desk) {
  const shared = /^#copy=(\w+)$/.exec(location.hash)?.[1];
  if (shared) {
    const id = `copy-${shared}`;
    return desk.open(load(id) ?? (await create(await (await ask(`../p/${shared}/code`)).json(), id)));
  }
  const lesson = desk.setup.lessons.find(({ id }) => location.hash === `#lesson-${id}`);
  if (lesson) return openLesson(desk, lesson);
  const work = load(location.hash.slice(1)) ?? load(recall("last") ?? "");
  if (work) return desk.open(work);
  return desk.setup.lessons.length > 0 ? openLesson(desk, desk.setup.lessons[0]) : desk.open(await create(firstGame(desk.setup)));
}

/** @param {Desk} desk */
function connect(desk) {
  const actions = {
    "#run": () => (desk.game?.focus(), desk.run()),
    "#restart": () => (desk.game?.focus(), desk.run({ restart: true })),
    "#format": () => desk.format(),
    "#show-programs": () => showPrograms(desk),
    "#show-versions": () => showVersions(desk),
    "#show-download": () => showDownloads(desk),
    "#share": () => share(desk),
    "#show-help": showHelp,
  };
  for (const [selector, action] of Object.entries(actions)) element(selector, HTMLElement).addEventListener("click", reporting(action));

  const actionOf = (/** @type {KeyboardEvent} */ { key, code, ctrlKey, metaKey, shiftKey, altKey }) => {
    if ((ctrlKey || metaKey) && (key === "Enter" || key === "s")) return () => desk.run({ restart: shiftKey });
    if (shiftKey && altKey && code === "KeyF") return () => desk.format();
    return key === "F2" ? () => desk.switchFocus() : undefined;
  };
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (action) event.preventDefault();
    if (action) void reporting(action)();
  });

  const name = element("#name", HTMLInputElement);
  name.addEventListener("input", () => save(Object.assign(desk.work, { name: name.value })));
  desk.addEventListener("changed", () => {
    if (name.value !== desk.work.name) name.value = desk.work.name;
    document.title = `${desk.work.name} - playground`;
  });

  const expression = element("#expression", HTMLInputElement);
  element("#try", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    expression.select();
    if (expression.value.trim()) void reporting(() => desk.tryExpression(expression.value.trim()))();
  });
  addEventListener("hashchange", reporting(() => openFirst(desk)));
}

void reporting(async () => {
  const desk = new Desk(await (await ask("setup.json")).json());
  // By this, a shared program's page can offer to copy its code here.
  remember("address", location.pathname);
  connect(desk);
  setUpFiles(desk);
  setUpLessons(desk);
  try {
    await openFirst(desk);
  } finally {
    if (!desk.game) await desk.open(await create(firstGame(desk.setup)));
  }
})();
