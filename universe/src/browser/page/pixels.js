// Shows what the program has drawn.

/** Smaller buffers of pixels are quicker to make anew than to use again. */
const SMALLEST_SPARE_BYTES = 100_000;

on("pixels", ([id, canvasWidth, canvasHeight, ...areas], bytes) => {
  const shown = windows.get(id);
  const context = shown?.canvas.getContext("2d");
  if (!shown || !context) return;
  // A new size clears the canvas, so it waits for the pixels that fill it.
  if (shown.canvas.width !== canvasWidth || shown.canvas.height !== canvasHeight) {
    Object.assign(shown.canvas, { width: canvasWidth, height: canvasHeight });
  }
  let offset = 0;
  for (let index = 0; index < areas.length; index += 4) {
    const [left, top, width, height] = areas.slice(index, index + 4);
    const rgba = new Uint8ClampedArray(bytes.buffer, offset, 4 * width * height);
    context.putImageData(new ImageData(rgba, width), left, top);
    offset += rgba.length;
  }
  if (bytes.buffer.byteLength >= SMALLEST_SPARE_BYTES) send("spare", [], bytes);
});

// A hidden tab gets no animation frames, so its program runs on, but draws nothing.
on("drawn", () => requestAnimationFrame(() => send("draw")));
