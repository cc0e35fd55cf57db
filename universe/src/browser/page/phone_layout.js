// Gives one window the whole of a touch screen. Its buttons lie below the scene, or on either side.

/** The least width beside a scene: that of the title bar's three buttons, or of two keys. */
const LEAST_SIDE = 148;
const MOST_SHARE_OF_SIDE = 0.35;
/** Below a scene this much is left free if it can be, so that it stays in place when its buttons change. */
const USUAL_KEYS_HEIGHT = 280;
/** For more buttons than would fit otherwise. */
const SMALL_KEY_SIZES = [44, 34, 26];

/** The largest first. @param {GameWindow} shown */
function keySizes({ keys }) {
  return keys.querySelectorAll("button").length > 12 ? [44] : [76, 64, 54];
}

/** Gives the buttons the first of the `sizes` at which they fit in that height, and says if there was one.
 * @param {GameWindow} shown @param {number[]} sizes @param {number} height */
function fitKeys({ keys }, sizes, height) {
  return sizes.some((size) => {
    keys.style.setProperty("--key", `${size}px`);
    return keys.offsetHeight <= height && [keys, ...keys.children].every((it) => it.scrollWidth <= it.clientWidth);
  });
}

/** @param {GameWindow} shown */
function putKeysBelow(shown) {
  const [width, height] = displaySize();
  const sizes = keySizes(shown);
  shown.frame.classList.remove("sideways");
  if (!fitKeys(shown, sizes, height - (shown.height * width) / shown.width)) {
    fitKeys(shown, [...sizes.slice(-1), ...SMALL_KEY_SIZES], height / 2);
  }
  const keysHeight = shown.keys.offsetHeight;
  const zoom = Math.min(width / shown.width, (height - keysHeight) / shown.height);
  const spare = height - zoom * shown.height - Math.max(keysHeight, USUAL_KEYS_HEIGHT);
  return { zoom, top: BAR_HEIGHT + Math.max(spare / 2, 0) };
}

/** @param {GameWindow} shown */
function putKeysBeside(shown) {
  const { clientWidth: width, clientHeight: height } = stage;
  let side = Math.max((width - (shown.width * height) / shown.height) / 2, LEAST_SIDE);
  const fits = (/** @type {number[]} */ sizes) => {
    shown.frame.style.setProperty("--side", `${side}px`);
    return fitKeys(shown, sizes, height - BAR_HEIGHT);
  };
  shown.frame.classList.add("sideways");
  while (!fits(keySizes(shown)) && side < MOST_SHARE_OF_SIDE * width) side += 10;
  fits([...keySizes(shown), ...SMALL_KEY_SIZES]);
  const zoom = Math.min((width - 2 * side) / shown.width, height / shown.height);
  return { zoom, top: (height - zoom * shown.height) / 2 };
}

/** What the inspector was last told of its room. */
let inspectorRoom = "";

/** @param {GameWindow} shown */
function layOutAlone(shown) {
  if (shown.id === INSPECTOR && inspectorRoom !== String(displaySize())) {
    inspectorRoom = String(displaySize());
    send("room", [INSPECTOR, ...displaySize()]);
  }
  shown.frame.classList.add("alone");
  shown.frame.removeAttribute("style");
  const isSideways = putKeysBeside(shown).zoom > putKeysBelow(shown).zoom;
  const { zoom, top } = isSideways ? putKeysBeside(shown) : putKeysBelow(shown);
  const [width, height] = resizeCanvas(shown, zoom);
  shown.canvas.style.margin = `${onWholePixel(top)} 0 0 ${onWholePixel((stage.clientWidth - width) / 2)}`;
  // Turned, a wide scene would be as high as the phone is wide.
  shown.frame.classList.toggle("too-narrow", zoom < 0.7 && 1.2 * height < stage.clientWidth && stage.clientWidth < stage.clientHeight / 1.5);
}

for (const kind of ["close", "start"]) on(kind, () => (inspectorRoom = ""));
