// Keeps the program's saved data in the browser's storage.

const storagePrefix = `universe/${program.name}@${program.id}/`;
/** Where pages without an id keep theirs. It counts until this page has its own. */
const sharedPrefix = `universe/${program.name}/`;
/** The texts that the storage had no room for. @type {Map<string, string>} */
const unwritten = new Map();
/** Whether the program has been given its table, and so can be told of changes. */
let hasStorageTable = false;
/** The keys whose old text could not be moved away, and so must stay. @type {Set<string>} */
const stuckKeys = new Set();
/** The keys whose latest write failed, which has been said. @type {Set<string>} */
const failingKeys = new Set();

/** @param {string} key @param {() => void} change @returns {boolean} whether it worked */
function changeStorage(key, change) {
  try {
    change();
    failingKeys.delete(key);
    return true;
  } catch (error) {
    const warning = `warning: ${JSON.stringify(key)} is not saved in the browser's storage: ${error}`;
    if (!failingKeys.has(key)) dispatch("log", [], encoder.encode(warning));
    failingKeys.add(key);
    return false;
  }
}

/** Two texts that came as one. @param {Uint8Array} bytes @param {number} lengthOfFirst */
function splitTexts(bytes, lengthOfFirst) {
  const parts = [bytes.subarray(0, lengthOfFirst), bytes.subarray(lengthOfFirst)];
  return parts.map((part) => decoder.decode(part));
}

/** @param {string} prefix @returns {[string, string][]} the keys under it, with their texts */
function storedUnder(prefix) {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return entries.map(([key, text]) => [key.slice(prefix.length), text]);
  } catch {
    return []; // The browser forbids storage. The first write will say so.
  }
}

function writeUnwritten() {
  for (const [key, text] of unwritten) {
    if (changeStorage(key, () => localStorage.setItem(storagePrefix + key, text))) unwritten.delete(key);
  }
}

/** So that the program never replaces another tab's best score with a worse one. */
function tellOfOtherTabs() {
  if (!hasStorageTable) return;
  for (const [key, text] of storedUnder(storagePrefix)) {
    if (!unwritten.has(key)) send("stored", [encoder.encode(key).length], key + text);
  }
}

tableFillers.push((tables) => {
  stuckKeys.clear();
  const shared = storedUnder(sharedPrefix).filter(([key]) => key.startsWith("saved/"));
  tables.saved = tableOfTexts([...shared, ...storedUnder(storagePrefix), ...unwritten]);
  hasStorageTable = true;
});

on("stop", () => {
  hasStorageTable = false;
});

on("store", ([keyLength], bytes) => {
  const [key, text] = splitTexts(bytes, keyLength);
  if (!stuckKeys.has(key)) unwritten.set(key, text);
  writeUnwritten();
});

addEventListener("storage", tellOfOtherTabs);
addEventListener("pageshow", tellOfOtherTabs);
addEventListener("pagehide", writeUnwritten);
setInterval(writeUnwritten, 1000);

on("move-stored", ([keyLength], bytes) => {
  const [from, to] = splitTexts(bytes, keyLength);
  const hasMoved = changeStorage(from, () => {
    const text = localStorage.getItem(storagePrefix + from) ?? localStorage.getItem(sharedPrefix + from);
    if (text !== null) localStorage.setItem(storagePrefix + to, text);
    localStorage.removeItem(storagePrefix + from);
  });
  if (!hasMoved) stuckKeys.add(from);
});
