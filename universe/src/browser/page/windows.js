// The program's windows: each is a title bar, a canvas and perhaps some keys.

/** The inspector's number. Other windows have that of their program. */
const INSPECTOR = -1;

/**
 * @typedef {object} GameWindow
 * @property {number} id
 * @property {HTMLElement} frame
 * @property {HTMLCanvasElement} canvas
 * @property {HTMLElement} keys Holds its touch keys.
 * @property {number} width Of its scene.
 * @property {number} height
 * @property {boolean} fillsPage Whether it may be enlarged without limit.
 * @property {number} pixelWidth What the program was last asked to draw.
 * @property {number} pixelHeight
 */

const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
document.body.classList.toggle("touch", IS_TOUCH);

const stage = element("#windows", HTMLElement);
/** In the order in which they opened. @type {Map<number, GameWindow>} */
const windows = new Map();
/** The window that gets the keys. @type {GameWindow | undefined} */
let activeWindow;
/** It gets them back when the inspector closes. @type {GameWindow | undefined} */
let inspectedWindow;

/** @param {GameWindow | undefined} next */
function activate(next) {
  if (next === activeWindow) return;
  if (activeWindow) send("focus-lost", [activeWindow.id]);
  activeWindow?.frame.classList.remove("active");
  next?.frame.classList.add("active");
  activeWindow = next;
}

/** @param {string} title @param {number[]} numbers */
function setTitle(title, [id]) {
  const shown = windows.get(id);
  if (!shown) return;
  element("h1", HTMLElement, shown.frame).textContent = title;
  if (windows.keys().next().value === id) document.title = title;
  showTabs();
}

/** @param {GameWindow} closed */
function dim({ frame }) {
  frame.classList.add("closed");
  frame.inert = true;
}

/** The last window stays, dimmed, until another opens, so that the page is never blank. */
function removeClosedWindows() {
  for (const frame of document.querySelectorAll(".window.closed")) frame.remove();
}

onText("open", (title, [id, width, height, fillsPage, hasInspector, hearsLetters]) => {
  removeClosedWindows();
  const copy = document.importNode(element("#window", HTMLTemplateElement).content, true);
  const frame = element(".window", HTMLElement, copy);
  const canvas = element("canvas", HTMLCanvasElement, frame);
  const keys = element(".touch-keys", HTMLElement, frame);
  const opened = { id, frame, canvas, keys, width, height, fillsPage: fillsPage === 1, pixelWidth: 0, pixelHeight: 0 };
  windows.set(id, opened);
  stage.append(frame);
  setTitle(title, [id]);
  connectButtons(opened, hasInspector === 1, hearsLetters === 1);
  listenToPointer(opened);
  listenToTouchKeys(opened);
  if (id === INSPECTOR) inspectedWindow = activeWindow;
  if (!activeWindow || id === INSPECTOR) activate(opened);
  layOut();
});

onText("title", setTitle);

on("scene-size", ([id, width, height]) => {
  Object.assign(windows.get(id) ?? {}, { width, height });
  layOut();
});

on("close", ([id]) => {
  const closed = windows.get(id);
  windows.delete(id);
  if (closed === activeWindow) activate(windows.get(inspectedWindow?.id ?? 0) ?? windows.values().next().value);
  if (closed) dim(closed);
  showTabs();
  if (windows.size > 0) removeClosedWindows();
  layOut();
});

on("start", () => {
  windows.forEach(dim);
  windows.clear();
  activeWindow = undefined;
});
