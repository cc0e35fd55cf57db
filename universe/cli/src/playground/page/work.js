// Keeps the student's programs in the browser. Code is written at each change, which cannot wait,
// and so is in `localStorage`. Assets and earlier versions are larger, and are in IndexedDB.

import { del, get, set, update } from "idb-keyval";
import { randomWord, warn } from "./elements.js";

const VERSION = 1;
const PREFIX = "playground/program/";
const MOST_VERSIONS = 200;
const NOT_SAVED = "This browser refuses to keep your work. Download it before you close this page.";

/** The programs that the browser had no room for. @type {Map<string, Work>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`playground/${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether it could. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`playground/${key}`, JSON.stringify(value));
    return true;
  } catch {
    warn(NOT_SAVED);
    return false;
  }
}

/** @param {string} id @returns {Work | undefined} */
export function load(id) {
  const work = unsaved.get(id) ?? recall(`program/${id}`) ?? undefined;
  if (work?.version > VERSION) throw new Error("this program was saved by a newer playground");
  return work;
}

/** The latest first. @returns {Work[]} */
export function allWork() {
  let ids = [...unsaved.keys()];
  try {
    ids = ids.concat(Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)));
  } catch {
    // The first write has said so.
  }
  const all = [...new Set(ids)].flatMap((id) => unsaved.get(id) ?? recall(`program/${id}`) ?? []);
  return all.toSorted((one, other) => other.time - one.time);
}

/** If another tab has saved since this one last looked, what it saved becomes a version. @param {Work} work */
export function save(work) {
  const stored = recall(`program/${work.id}`);
  if (stored && stored.revision !== work.revision && !unsaved.has(work.id)) void keepVersion(stored, "From another tab");
  Object.assign(work, { revision: randomWord(), time: Date.now() });
  if (!remember(`program/${work.id}`, work)) unsaved.set(work.id, work);
  else if (unsaved.delete(work.id) && unsaved.size === 0) warn("");
}

/** @param {Program} program @param {string} id @returns {Promise<Work>} */
export async function create({ name, files, assets }, id = randomWord()) {
  const work = { version: VERSION, id, name, files: { ...files }, revision: "", time: 0 };
  if (Object.keys(assets).length > 0) await saveAssets(id, assets);
  save(work);
  await keepVersion(work, "The first version");
  void navigator.storage?.persisted?.().then((is) => is || allWork().length < 3 || navigator.storage.persist());
  return work;
}

/** @param {string} id */
export async function remove(id) {
  unsaved.delete(id);
  for (const key of [`program/${id}`, `saved/${id}`]) localStorage.removeItem(`playground/${key}`);
  await Promise.all([del(`assets/${id}`), del(`versions/${id}`)]);
}

/** The assets that the browser had no room for. @type {Map<string, Assets>} */
const unsavedAssets = new Map();

/** @param {string} id @returns {Promise<Assets>} */
export async function assetsOf(id) {
  return unsavedAssets.get(id) ?? (await guarded(() => get(`assets/${id}`))) ?? {};
}

/** @param {string} id @param {Assets} assets */
export async function saveAssets(id, assets) {
  unsavedAssets.set(id, assets);
  await guarded(() => set(`assets/${id}`, assets).then(() => unsavedAssets.delete(id)));
}

/** The latest first. @param {string} id @returns {Promise<Version[]>} */
export async function versionsOf(id) {
  return (await guarded(() => get(`versions/${id}`))) ?? [];
}

/** Keeps the code as it is now, unless the last version has just that. @param {Work} work @param {string} reason */
export async function keepVersion({ id, files }, reason) {
  const version = { time: Date.now(), reason, files: { ...files } };
  const add = (/** @type {Version[]} */ versions = []) => {
    if (JSON.stringify(versions[0]?.files) === JSON.stringify(version.files)) return versions;
    const all = [version, ...versions];
    // The older half thins out, so that the past stays in reach.
    const isKept = (/** @type {Version} */ _, /** @type {number} */ index) => index < MOST_VERSIONS / 2 || (all.length - index) % 2 === 1;
    return all.length > MOST_VERSIONS ? all.filter(isKept) : all;
  };
  await guarded(() => update(`versions/${id}`, add));
}

/** @template T @param {() => Promise<T>} work */
async function guarded(work) {
  try {
    return await work();
  } catch {
    warn(NOT_SAVED);
    return undefined;
  }
}

/** @param {(id: string) => void} listener Hears of each program that another tab has changed. */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

addEventListener("beforeunload", (event) => unsaved.size + unsavedAssets.size > 0 && event.preventDefault());
