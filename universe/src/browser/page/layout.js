// Puts the windows side by side, or in rows if they can be larger so, on whole pixels of the screen.

const GAP = 12;
/** The title bar's height and least width. */
const BAR_HEIGHT = IS_TOUCH ? 44 : 36;
const BAR_WIDTH = 340;
const MOST_ZOOM = 2;
/** Windows that a touch screen would show smaller than this take turns. */
const LEAST_ZOOM_TOGETHER = 0.8;

/** @typedef {{ shown: GameWindow, extraHeight: number }} Cell */

/** The space for one scene that has the page to itself. */
function displaySize() {
  return [Math.max(stage.clientWidth, 1), Math.max(stage.clientHeight - BAR_HEIGHT, 1)];
}

/** @param {number} columns */
function columnWidth(columns) {
  return (stage.clientWidth - GAP * (columns - 1)) / columns;
}

/** The largest zoom at which each cell fits in a grid of so many columns.
 * @param {Cell[]} cells @param {number} columns */
function largestZoom(cells, columns) {
  const rows = Math.ceil(cells.length / columns);
  const width = columnWidth(columns);
  const height = (stage.clientHeight - GAP * (rows - 1)) / rows;
  const zooms = cells.map(({ shown, extraHeight }) =>
    Math.min(width / shown.width, (height - extraHeight) / shown.height),
  );
  return Math.max(Math.min(...zooms), 0.01);
}

/** Lines one pixel wide stay sharpest when a scene grows by halves.
 * @param {number} zoom @param {Cell[]} cells */
function tidyZoom(zoom, cells) {
  const fillsPage = document.fullscreenElement || cells.some(({ shown }) => shown.fillsPage);
  if (zoom < 1 || fillsPage || IS_TOUCH) return zoom;
  return Math.min(Math.floor(zoom * 2) / 2, MOST_ZOOM);
}

/** Gives its width and height in the page. @param {GameWindow} shown @param {number} zoom */
function resizeCanvas(shown, zoom) {
  const pixels = (/** @type {number} */ length) => Math.max(Math.round(length * zoom * devicePixelRatio), 1);
  const [pixelWidth, pixelHeight] = [pixels(shown.width), pixels(shown.height)];
  if (pixelWidth !== shown.pixelWidth || pixelHeight !== shown.pixelHeight) {
    Object.assign(shown, { pixelWidth, pixelHeight });
    send("resize", [shown.id, pixelWidth, pixelHeight]);
  }
  const [width, height] = [pixelWidth / devicePixelRatio, pixelHeight / devicePixelRatio];
  Object.assign(shown.canvas.style, { width: `${width}px`, height: `${height}px` });
  return [width, height];
}

/** @param {Cell} cell @param {number} zoom @param {number} columns */
function resize({ shown, extraHeight }, zoom, columns) {
  const [width, height] = resizeCanvas(shown, zoom);
  const frameWidth = Math.max(width, Math.min(BAR_WIDTH, columnWidth(columns)));
  shown.canvas.style.margin = `0 0 0 ${onWholePixel((frameWidth - width) / 2)}`;
  shown.frame.style.width = `${frameWidth}px`;
  return { frame: shown.frame, width: frameWidth, height: height + extraHeight };
}

/** @param {number} length */
function onWholePixel(length) {
  return `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`;
}

/** @param {GameWindow} shown @returns {Cell} */
function measure(shown) {
  shown.frame.classList.remove("alone", "sideways", "too-narrow");
  shown.keys.removeAttribute("style");
  shown.frame.style.width = `${shown.width * LEAST_ZOOM_TOGETHER}px`;
  return { shown, extraHeight: BAR_HEIGHT + shown.keys.offsetHeight };
}

function layOut() {
  // The inspector shows the game's picture, so it has the page to itself.
  const isVisible = (/** @type {GameWindow} */ { id }) => id === INSPECTOR || !windows.has(INSPECTOR);
  for (const shown of windows.values()) shown.frame.hidden = !isVisible(shown);
  const visible = [...windows.values()].filter(isVisible);
  if (visible.length === 0) return;
  const { clientWidth, clientHeight } = stage;
  const cells = visible.map(measure);

  let columns = cells.length;
  for (let fewer = columns - 1; fewer >= 1; fewer -= 1) {
    if (largestZoom(cells, fewer) > 1.1 * largestZoom(cells, columns)) columns = fewer;
  }
  const zoom = tidyZoom(largestZoom(cells, columns), cells);
  if (IS_TOUCH && (visible.length === 1 || zoom < LEAST_ZOOM_TOGETHER)) {
    const alone = visible.find((shown) => shown === activeWindow) ?? visible[0];
    for (const other of visible.filter((shown) => shown !== alone)) {
      other.frame.hidden = true;
      resizeCanvas(other, 0);
    }
    return layOutAlone(alone);
  }
  const boxes = cells.map((cell) => resize(cell, zoom, columns));

  const cellWidth = Math.max(...boxes.map((box) => box.width)) + GAP;
  const cellHeight = Math.max(...boxes.map((box) => box.height)) + GAP;
  const left = (clientWidth - cellWidth * columns) / 2;
  const top = (clientHeight - cellHeight * Math.ceil(cells.length / columns)) / 2;
  for (const [index, { frame, width, height }] of boxes.entries()) {
    frame.style.left = onWholePixel(left + cellWidth * (index % columns) + (cellWidth - width) / 2);
    frame.style.top = onWholePixel(top + cellHeight * Math.floor(index / columns) + (cellHeight - height) / 2);
  }
}

/** Moving to another screen changes the density, and need not change the size. */
function watchDensity() {
  const changed = () => {
    layOut();
    watchDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

watchDensity();
addEventListener("resize", layOut);
addEventListener("fullscreenchange", layOut);
tableFillers.push((tables) => {
  const [width, height] = displaySize();
  tables.display = tableOfTexts([["width", String(width)], ["height", String(height)]]);
});
