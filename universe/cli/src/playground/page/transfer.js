// Takes programs out of the browser as files, and files in.

import { strToU8, unzipSync, zipSync } from "fflate";

const MOST_BYTES = 10_000_000;
/** Notepad adds `.txt` to the ending that was typed. */
export const CODE_ENDING = /\.rs(\.txt)?$/i;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** A name that cargo takes for a package's. @param {string} name */
export function plainName(name) {
  const words = name.normalize("NFD").toLowerCase().replaceAll(/\p{M}/gu, "").match(/[a-z][a-z0-9]*/g)?.join("-") ?? "game";
  return /^(test|core|std|alloc|universe|build|deps|examples|incremental)$/.test(words) ? `my-${words}` : words;
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The project that `cargo universe new` would make, with this program in it. @param {Program} program @param {Record<string, string>} template */
export function zipOf({ name, files, assets }, template) {
  const folder = plainName(name);
  const named = ["Cargo.toml", "Cargo.lock"].map((path) => [path, template[path].replace('name = "game"', `name = "${folder}"`)]);
  /** @type {Record<string, Uint8Array>} */
  const all = {};
  for (const [path, text] of Object.entries({ ...template, ...Object.fromEntries(named), ...files })) all[`${folder}/${path}`] = strToU8(text);
  for (const [path, text] of Object.entries(assets)) all[`${folder}/${path}`] = fromBase64(text);
  return zipSync(all);
}

/** As any editor may have saved it. @param {Uint8Array} bytes */
export function textOf(bytes) {
  const marked = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(marked, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.replaceAll(/\r\n?/g, "\n");
}

/** The program in a `.rs` file or a zipped project. @param {File} file @returns {Promise<Program>} */
export async function programIn(file) {
  const [name, bytes] = [file.name.replace(CODE_ENDING, "").replace(/\.zip$/i, "").slice(0, 100), new Uint8Array(await file.arrayBuffer())];
  if (CODE_ENDING.test(file.name)) return { name, files: { "src/main.rs": textOf(bytes) }, assets: {} };
  if (!/\.zip$/i.test(file.name)) throw new Error(`${file.name} is neither a .rs file nor a .zip file`);
  let size = 0;
  const filter = (/** @type {import("fflate").UnzipFileInfo} */ entry) => {
    const path = `/${entry.name.replaceAll("\\", "/")}`;
    const isWanted = /\/(src\/.*\.rs|assets\/.*[^/])$/.test(path) && !/\/(\.|target\/|__MACOSX\/|assets\/README\.txt$)/.test(path);
    if (isWanted && (size += entry.originalSize) > MOST_BYTES) throw new Error(`${file.name} has over 10 MB of code and assets`);
    return isWanted;
  };
  const entries = Object.entries(unzipSync(bytes, { filter })).map(([path, content]) => ({ path: path.replaceAll("\\", "/"), content }));
  const roots = entries.map(({ path }) => /^(.*\/|)src\/main\.rs$/.exec(path)?.[1]).filter((root) => root !== undefined);
  if (roots.length !== 1) throw new Error(`${file.name} must have one src/main.rs, but it has ${roots.length}`);
  /** @type {Program} */
  const program = { name, files: {}, assets: {} };
  for (const { path, content } of entries.filter((entry) => entry.path.startsWith(roots[0]))) {
    const inner = path.slice(roots[0].length);
    if (inner.startsWith("src/")) program.files[inner] = textOf(content);
    else if (inner.startsWith("assets/")) program.assets[inner] = toBase64(content);
  }
  return program;
}

/** Has the user choose files. @param {string} accept @returns {Promise<File[]>} */
export function choose(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
  input.click();
  return new Promise((resolve) => input.addEventListener("change", () => resolve([...(input.files ?? [])])));
}
