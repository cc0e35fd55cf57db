// The program's windows: each is a title bar, a canvas and perhaps some keys.

/** The inspector's number. Other windows have that of their program. */
const INSPECTOR = -1;

/**
 * @typedef {object} GameWindow
 * @property {number} id
 * @property {HTMLElement} frame
 * @property {HTMLCanvasElement} canvas
 * @property {number} width Of its scene.
 * @property {number} height
 * @property {boolean} fillsPage Whether it may be enlarged without limit.
 * @property {number} pixelWidth What the program was last asked to draw.
 * @property {number} pixelHeight
 */

const stage = element("#windows", HTMLElement);
/** In the order in which they opened. @type {Map<number, GameWindow>} */
const windows = new Map();
/** The window that gets the keys. @type {GameWindow | undefined} */
let activeWindow;

/** @param {GameWindow | undefined} next */
function activate(next) {
  if (next === activeWindow) return;
  if (activeWindow) send("focus-lost", [activeWindow.id]);
  activeWindow?.frame.classList.remove("active");
  next?.frame.classList.add("active");
  activeWindow = next;
}

/** @param {number} id @param {HTMLElement} frame @param {boolean} hasInspector */
function connectButtons(id, frame, hasInspector) {
  const toggleFullscreen = () => {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  };
  const hasTools = hasInspector && id !== INSPECTOR;
  onClick(".inspect", () => send("inspect", [id]), frame).hidden = !hasTools;
  onClick(".save", () => (worker ? send("save", [id]) : saveRecordings(id)), frame).hidden = !hasTools;
  onClick(".open", () => chooser.click(), frame).hidden = !hasTools;
  onClick(".fullscreen", toggleFullscreen, frame).hidden = !document.fullscreenEnabled;
  onClick(".close", () => send("close", [id]), frame);
}

/** @param {string} title @param {number[]} numbers */
function setTitle(title, [id]) {
  const shown = windows.get(id);
  if (!shown) return;
  element("h1", HTMLElement, shown.frame).textContent = title;
  if (windows.keys().next().value === id) document.title = title;
}

/** The last window stays, dimmed, until another opens, so that the page is never blank. */
function removeClosedWindows() {
  for (const frame of document.querySelectorAll(".window.closed")) frame.remove();
}

onText("open", (title, [id, width, height, fillsPage, hasInspector]) => {
  removeClosedWindows();
  const copy = document.importNode(element("#window", HTMLTemplateElement).content, true);
  const frame = element(".window", HTMLElement, copy);
  const canvas = element("canvas", HTMLCanvasElement, frame);
  const opened = { id, frame, canvas, width, height, fillsPage: fillsPage === 1, pixelWidth: 0, pixelHeight: 0 };
  windows.set(id, opened);
  stage.append(frame);
  setTitle(title, [id]);
  connectButtons(id, frame, hasInspector === 1);
  listenToPointer(opened);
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
  if (closed === activeWindow) activate(windows.values().next().value);
  closed?.frame.classList.add("closed");
  if (windows.size > 0) removeClosedWindows();
  layOut();
});

on("start", () => {
  for (const { frame } of windows.values()) frame.classList.add("closed");
  windows.clear();
  activeWindow = undefined;
});
