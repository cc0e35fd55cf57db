// What the buttons in the bar open.

import { ROOT } from "./desk.js";
import { button, closeDialog, make, row, say, showDialog } from "./elements.js";
import { order } from "./server.js";
import { choose, download, plainName, programIn, zipOf } from "./transfer.js";
import { allWork, create, load, remove, versionsOf } from "./work.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {number} time */
function when(time) {
  return make("small", {}, new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }));
}

/** @param {Setup} setup @returns {Program} */
export function firstGame({ template }) {
  return { name: "Stars", files: { [ROOT]: template[ROOT].replace('"game"', '"Stars"') }, assets: {} };
}

/** @param {Desk} desk */
export function showPrograms(desk) {
  const begin = async (/** @type {Program} */ program) => (closeDialog(), desk.open(await create(program)));
  const workRow = (/** @type {Work} */ work) => {
    const forget = async () => {
      if (confirm(`Delete "${work.name}" and all its versions, for good?`)) await remove(work.id);
      showPrograms(desk);
    };
    const open = button("Open", () => (closeDialog(), desk.open(load(work.id) ?? work)));
    const deleter = Object.assign(button("Delete", forget), { ariaLabel: `Delete ${work.name}`, disabled: work.id === desk.work.id });
    return row(make("span", {}, work.name), when(work.time), Object.assign(open, { ariaLabel: `Open ${work.name}` }), deleter);
  };
  const openFiles = async () => {
    for (const file of await choose(".rs,.zip,.txt")) await begin(await programIn(file));
  };
  showDialog(
    "Programs",
    row(
      button("New game", () => begin(firstGame(desk.setup))),
      button("Copy this one", () => begin({ ...desk.program(true), name: `${desk.work.name.slice(0, 90)} (copy)` })),
      button("Open a .rs or .zip file", openFiles),
    ),
    make("h3", {}, "Examples"),
    row(...desk.setup.examples.map((example) => button(example.name, () => begin(example)))),
    make("h3", {}, "In this browser"),
    ...allWork().map(workRow),
  );
}

/** @param {Desk} desk */
export async function showVersions(desk) {
  const preview = make("pre", { hidden: true, tabIndex: 0 });
  const versionRow = (/** @type {Version} */ { time, reason, files }) => {
    const look = () => Object.assign(preview, { hidden: false, textContent: files[desk.code.path] ?? files[ROOT] }).scrollIntoView({ block: "nearest" });
    const goBack = () => (desk.setFiles(files, "Before going back"), closeDialog());
    return row(make("span", {}, reason), when(time), button("Look", look), button("Go back", goBack));
  };
  const words = make("p", {}, "Going back loses nothing: the code that you have now becomes a version too.");
  showDialog("Versions", words, preview, ...(await versionsOf(desk.work.id)).map(versionRow));
}

/** @param {Desk} desk */
export function showDownloads(desk) {
  const program = desk.program(true);
  const name = plainName(program.name);
  const isOneFile = Object.keys(program.files).length === 1;
  const page = async () => {
    const answer = await order(program, { job: "page" });
    if (answer) download(`${name}.html`, answer.bytes);
  };
  const choice = (/** @type {string} */ words, /** @type {string} */ file, /** @type {() => unknown} */ action) =>
    row(make("span", {}, words), button(file, action));
  showDialog(
    "Download",
    isOneFile ? choice("The code alone", `${name}.rs`, () => download(`${name}.rs`, program.files[ROOT])) : "",
    choice("The whole project, for cargo or to hand in", `${name}.zip`, () => download(`${name}.zip`, zipOf(program, desk.setup.template))),
    choice("The game, which plays in any browser", `${name}.html`, page),
  );
}

/** @param {Desk} desk */
export async function share(desk) {
  say("Sharing…");
  const answer = await order(desk.program(true), { job: "share", origin: new URL("..", location.href).href.slice(0, -1) });
  say("");
  if (!answer) return;
  const [, site, id] = /^(.*)\/p\/(\w+)$/.exec(answer.text) ?? [];
  const field = (/** @type {string} */ value, /** @type {string} */ ariaLabel) => {
    const input = make("input", { value, ariaLabel, readOnly: true, onfocus: () => input.select() });
    // The newer clipboard is only for https.
    return row(input, button("Copy", () => (input.select(), document.execCommand("copy"))));
  };
  showDialog(
    "Share",
    make("h3", {}, "To play it"),
    field(answer.text, "The link to play"),
    make("img", { src: `data:image/svg+xml,${encodeURIComponent(answer.qr_code)}`, alt: "That link as a QR code" }),
    make("p", {}, "Whoever has this link can play the program as it is now, and read its code."),
    make("h3", {}, "To start from a copy of it"),
    field(`${site}/${location.pathname.split("/").at(-2)}/#copy=${id}`, "The link to copy the code"),
    make("small", {}, "This one has the playground's key in it, so keep it within the class."),
  );
}

export function showHelp() {
  const keys = {
    "Ctrl+Enter": "Run, and carry the game on",
    "Ctrl+Shift+Enter": "Run from the first world",
    F2: "From the code to the game, and back",
    F8: "To the next error",
    "F6, F12": "In the game: the tests, and the inspector",
    "Ctrl+Space": "Complete a name",
    "Ctrl+F": "Search and replace",
    "Shift+Alt+F": "Lay the code out",
    "Esc, then Tab": "Leave the editor",
  };
  const keyRow = (/** @type {string[]} */ [key, words]) => make("tr", {}, make("td", {}, make("kbd", {}, key)), make("td", {}, words));
  const link = (/** @type {string[]} */ [words, path]) => make("a", { href: `library/docs/${path}.md`, target: "_blank" }, words);
  const pages = { Functions: "course/functions", "Common mistakes": "mistakes", Images: "images", Sound: "sound", Debugging: "debugging" };
  showDialog(
    "Help",
    make("p", {}, "Your work is saved in this browser as you type. On a Mac, use ⌘ for Ctrl."),
    make("table", {}, ...Object.entries(keys).map(keyRow)),
    row(...Object.entries(pages).map(link)),
  );
}
