// Added to the page of the specimen `frames`, to make it draw as fast as it can.

let frameArrived;
window.requestAnimationFrame = (callback) => callback();
on("drawn", () => frameArrived?.());

/** Each frame is caused by a key. Reading a pixel makes the browser paint. */
window.drawFrames = async (scene, count) => {
  // The loop of p5.js gives the browser no chance to put its canvas on the screen either.
  document.body.style.display = "none";
  for (let t = 0; t < count; t += 1) {
    send("touch-key-down", [0], t === 0 ? String.fromCodePoint(97 + scene) : "z");
    await new Promise((resolve) => (frameArrived = resolve));
    windows.get(0).canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  document.body.style.display = "";
};
