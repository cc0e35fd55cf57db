// The program's windows: each is a title bar, a canvas and perhaps some keys.

/** The inspector's number. Other windows have that of their program. */
const INSPECTOR = -1;
/** Smaller buffers of pixels are quicker to make anew than to use again. */
const SMALLEST_SPARE_BYTES = 100_000;

/**
 * @typedef {object} GameWindow
 * @property {number} id
 * @property {HTMLElement} frame
 * @property {HTMLCanvasElement} canvas
 * @property {CanvasRenderingContext2D} context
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
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser has no canvas");
  const opened = { id, frame, canvas, context, width, height, fillsPage: fillsPage === 1, pixelWidth: 0, pixelHeight: 0 };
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

on("pixels", ([id, canvasWidth, canvasHeight, ...areas], bytes) => {
  const shown = windows.get(id);
  if (!shown) return;
  // A new size clears the canvas, so it waits for the pixels that fill it.
  if (shown.canvas.width !== canvasWidth || shown.canvas.height !== canvasHeight) {
    Object.assign(shown.canvas, { width: canvasWidth, height: canvasHeight });
  }
  let offset = 0;
  for (let index = 0; index < areas.length; index += 4) {
    const [left, top, width, height] = areas.slice(index, index + 4);
    const rgba = new Uint8ClampedArray(bytes.buffer, offset, 4 * width * height);
    shown.context.putImageData(new ImageData(rgba, width), left, top);
    offset += rgba.length;
  }
  if (bytes.buffer.byteLength >= SMALLEST_SPARE_BYTES) send("spare", [], bytes);
});

// A hidden tab gets no animation frames, so its program runs on, but draws nothing.
on("drawn", () => requestAnimationFrame(() => send("draw")));

on("start", () => {
  for (const { frame } of windows.values()) frame.classList.add("closed");
  windows.clear();
  activeWindow = undefined;
});
