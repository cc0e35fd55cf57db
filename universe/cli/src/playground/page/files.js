// The row of a program's files, and adding and removing them.

import { ROOT } from "./desk.js";
import { button, closeDialog, element, make, reporting, row, say, showDialog } from "./elements.js";
import { CODE_ENDING, choose, download, fromBase64, programIn, textOf, toBase64 } from "./transfer.js";
import { create, saveAssets } from "./work.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MOST_ASSET_BYTES = 10_000_000;
/** The function that loads each kind of asset. */
const LOADERS = {
  bitmap_file: /\.(png|jpe?g|gif|bmp|webp)$/i,
  sound_file: /\.(wav|ogg|mp3|m4a|flac)$/i,
  "Font::from_file": /\.(ttf|otf)$/i,
};

/** @param {Desk} desk */
export function setUpFiles(desk) {
  const [bar, area] = [element("#files", HTMLElement), element("#code", HTMLElement)];
  let shown = "";
  desk.addEventListener("changed", () => {
    const hasErrors = (/** @type {string} */ path) => desk.diagnostics.some((it) => it.is_error && it.file === path);
    const paths = [ROOT, ...Object.keys(desk.work.files).filter((path) => path !== ROOT).toSorted()];
    const assetCount = Object.keys(desk.assets).length;
    // Making the buttons anew would take the focus from one.
    if (shown === (shown = JSON.stringify([paths, paths.map(hasErrors), desk.code.path, assetCount]))) return;
    const tab = (/** @type {string} */ path) => {
      const open = () => (desk.showFiles(path), desk.code.view.focus());
      const properties = { ariaCurrent: String(path === desk.code.path), className: hasErrors(path) ? "has-errors" : "" };
      return Object.assign(button(path.slice("src/".length), open), properties);
    };
    bar.replaceChildren(...paths.map(tab), button(assetCount ? `Files and assets (${assetCount})…` : "Files and assets…", () => showFiles(desk)));
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    area.classList.add("dropping");
  });
  addEventListener("dragleave", () => area.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    area.classList.remove("dropping");
    if (files.length > 0) event.preventDefault();
    void reporting(() => take(desk, files))();
  });
}

/** A project or a file with a `main` opens as a program. Others join the open one. @param {Desk} desk @param {File[]} files */
async function take(desk, files) {
  for (const file of files) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const code = CODE_ENDING.test(file.name) ? textOf(bytes) : undefined;
    const isMain = code !== undefined && (code.includes("fn main") || file.name.replace(CODE_ENDING, "") === "main");
    if (isMain || /\.zip$/i.test(file.name)) {
      await desk.open(await create(await programIn(file)));
    } else if (code === undefined) {
      await addAsset(desk, `assets/${file.name.normalize()}`, bytes);
    } else {
      addModule(desk, file.name, code);
    }
  }
}

/** @param {Desk} desk @param {string} path @param {Uint8Array} bytes */
async function addAsset(desk, path, bytes) {
  if (/[\\:*?"<>|]|\/\./.test(path)) throw new Error(`${path} has a name that not all systems allow. Rename it`);
  const assets = { ...desk.assets, [path]: toBase64(bytes) };
  const size = Object.values(assets).reduce((sum, text) => sum + (text.length * 3) / 4, 0);
  if (size > MOST_ASSET_BYTES) throw new Error(`a program may have 10 MB of assets, and ${path} goes past that`);
  if (path in desk.assets && desk.assets[path] !== assets[path] && !confirm(`Replace ${path}?`)) return;
  await setAssets(desk, assets);
  const loader = Object.entries(LOADERS).find(([, ending]) => ending.test(path))?.[0];
  say(loader ? `Added. Load it with ${loader}("${path}")` : `Added ${path}`);
}

/** @param {Desk} desk @param {Assets} assets */
async function setAssets(desk, assets) {
  await saveAssets(desk.work.id, (desk.assets = assets));
  // Saving the code too tells the other tabs.
  desk.setFiles(desk.work.files, "Before an edit");
}

/** @param {Desk} desk @param {string} typed @param {string} code */
function addModule(desk, typed, code) {
  const name = typed.trim().replace(CODE_ENDING, "");
  if (!/^[a-z_]\w*$/i.test(name) || name === "exercise") throw new Error(`a file's name must be a word such as "enemies", but it is "${name}"`);
  const [path, files] = [`src/${name}.rs`, { ...desk.work.files }];
  if (path in files && code === "") throw new Error(`there is a file ${name}.rs already`);
  if (!new RegExp(`\\bmod ${name}\\b`).test(files[ROOT])) files[ROOT] = files[ROOT].replace(/^(?=use |fn |$(?![^]))/m, `mod ${name};\n\n`);
  desk.setFiles({ ...files, [path]: code || "use universe::prelude::*;\n\n" }, `Before adding ${name}.rs`, path);
}

/** @param {Desk} desk */
function showFiles(desk) {
  const name = make("input", { ariaLabel: "The new file's name", placeholder: "enemies" });
  const add = reporting(() => (addModule(desk, name.value, ""), closeDialog(), desk.code.view.focus()));
  name.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), add()));
  const codeRow = (/** @type {string} */ path) => {
    const others = Object.fromEntries(Object.entries(desk.work.files).filter(([other]) => other !== path));
    return row(make("span", {}, path), button("Remove", () => (desk.setFiles(others, `Before removing ${path}`), showFiles(desk))));
  };
  const assetRow = (/** @type {string} */ path) => {
    const remove = async () => {
      if (confirm(`Remove ${path} for good?`)) await setAssets(desk, Object.fromEntries(Object.entries(desk.assets).filter(([other]) => other !== path)));
      showFiles(desk);
    };
    return row(make("span", {}, path), button("Download", () => download(path.replace(/.*\//, ""), fromBase64(desk.assets[path]))), button("Remove", remove));
  };
  showDialog(
    "Files and assets",
    make("h3", {}, "Code"),
    row(name, button("Add a file", add)),
    ...Object.keys(desk.work.files).filter((path) => path !== ROOT).map(codeRow),
    make("h3", {}, "Pictures and sounds"),
    row(make("span", {}, "Drop them on the editor, or"), button("Choose files", async () => (await take(desk, await choose("")), showFiles(desk)))),
    ...Object.keys(desk.assets).map(assetRow),
  );
}
