// In the worker: draws letters that the program's fonts lack, and traces them, so that the program
// can colour, scale and turn them as it does its own.

/** Letters are drawn this many pixels high, unless the line would then be too long for a canvas. */
const EM = 128;
const MOST_CANVAS_WIDTH = 16_000;
const MOST_KEPT_NUMBERS = 4_000_000;
/** Whether the first letter is of a script that runs from the right. */
const FROM_RIGHT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @type {Map<string, Float32Array<ArrayBuffer>>} */
const tracings = new Map();
let keptNumbers = 0;

/**
 * The polygons around what is at least half opaque, by marching squares, with NaN after each.
 * @param {ImageData} picture @param {(x: number, y: number) => number[]} place
 */
function contours({ data, width, height }, place) {
  const alpha = (/** @type {number} */ pixel) => data[4 * pixel + 3] - 127.5;
  /** From one crossing to the next. `2 * pixel` is to the right of a pixel, and one more is below it. */
  const next = new Map();
  for (let pixel = 0; pixel < width * (height - 1) - 1; pixel++) {
    const sum = alpha(pixel) + alpha(pixel + 1) + alpha(pixel + width) + alpha(pixel + width + 1);
    if (Math.abs(sum) === 510) continue;
    const inside = [0, 1, width + 1, width].map((step) => alpha(pixel + step) > 0);
    const sides = [0, 3, 2 * width, 1].map((step) => 2 * pixel + step);
    for (let side = 0; side < 4; side++) {
      if (inside[side] || !inside[(side + 1) % 4]) continue;
      let out = side + 1;
      while (inside[(out + 1) % 4]) out++;
      next.set(sides[side], sides[out % 4]);
    }
  }
  const numbers = [];
  for (let crossing of next.keys()) {
    while (next.has(crossing)) {
      const [pixel, down, following] = [crossing >> 1, crossing & 1, next.get(crossing)];
      const share = alpha(pixel) / (alpha(pixel) - alpha(pixel + (down ? width : 1)));
      numbers.push(...place((pixel % width) + share * (1 - down), Math.floor(pixel / width) + share * down));
      next.delete(crossing);
      crossing = following;
    }
    numbers.push(NaN);
  }
  return numbers;
}

/** The width of `text`, and then its polygons, in ems. @param {string} style @param {string} families @param {string} text */
function trace(style, families, text) {
  const key = [style, families, text].join("\n");
  let tracing = tracings.get(key);
  if (tracing) return tracing;
  const em = Math.min(EM, Math.ceil(MOST_CANVAS_WIDTH / (text.length + 2)));
  const canvas = new OffscreenCanvas(1, 3 * em);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const look = { font: `${style}${em}px ${families}`, direction: FROM_RIGHT.test(text) ? "rtl" : "ltr", textAlign: "left" };
  const { width } = Object.assign(pen, look).measureText(text);
  canvas.width = Math.ceil(width + 2 * em);
  Object.assign(pen, look).fillText(text, em, 2 * em);
  const picture = pen.getImageData(0, 0, canvas.width, canvas.height);
  tracing = new Float32Array([width / em, ...contours(picture, (x, y) => [(x + 0.5) / em - 1, (y + 0.5) / em - 2])]);
  keptNumbers += tracing.length;
  if (keptNumbers > MOST_KEPT_NUMBERS) {
    tracings.clear();
    keptNumbers = 0;
  }
  tracings.set(key, tracing);
  return tracing;
}

/** What `image/src/lettering/browser.rs` asks. @type {Record<string, (question: string) => Uint8Array | undefined>} */
const questions = {
  composed: (text) => encoder.encode(text.normalize()),
  outlines(question) {
    if (!self.OffscreenCanvas) return undefined;
    const [style, families, text] = question.split("\n");
    // No font has this character, so it shows what a missing one looks like.
    const [tracing, box] = [text, "\u{10ffff}"].map((letters) => trace(style, families, letters));
    const isMissing = tracing.length === box.length && tracing.every((it, index) => Object.is(it, box[index]));
    return isMissing ? undefined : new Uint8Array(tracing.buffer);
  },
};
