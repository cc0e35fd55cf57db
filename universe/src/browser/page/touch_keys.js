// The keys that a phone shows as buttons.

/** In rows of three, as they lie on a pad. */
const ARROWS = "↖↑↗← →↙↓↘";
/** Of more other buttons than this, the left thumb gets half. */
const MOST_FOR_ONE_THUMB = 5;

/** By Racket's names. Other keys show their name. @type {Record<string, string | undefined>} */
const KEY_LABELS = {
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
  " ": "Space",
  "\r": "Enter",
  "\t": "Tab",
  "\b": "Back",
  "\x7f": "Del",
  escape: "Esc",
  prior: "PgUp",
  next: "PgDn",
};

/** @param {string} key @param {string} ownLabel */
function touchKey(key, ownLabel) {
  const label = ownLabel.trim() || (KEY_LABELS[key] ?? key.replace(/^./u, (first) => first.toUpperCase()));
  const place = ARROWS.indexOf(label[0]);
  const button = Object.assign(document.createElement("button"), { value: key, tabIndex: -1 });
  // The mark after an arrow keeps a phone from drawing an emoji.
  if (place >= 0) button.appendChild(document.createElement("b")).append(`${label[0]}\ufe0e`);
  button.append(place >= 0 ? label.slice(1) : label);
  button.classList.toggle("named", place < 0 && ownLabel !== "");
  return { button, place };
}

/** Rows and columns that have no button take no room. @param {Map<number, HTMLButtonElement>} buttons By place. */
function arrowPad(buttons) {
  const pad = Object.assign(document.createElement("div"), { className: "pad" });
  const rank = (/** @type {number} */ place, /** @type {(place: number) => number} */ lineOf) =>
    new Set([...buttons.keys()].map(lineOf).filter((line) => line <= lineOf(place))).size;
  for (const [place, button] of buttons) {
    button.style.gridArea = `${rank(place, (it) => Math.floor(it / 3))} / ${rank(place, (it) => it % 3)}`;
    pad.append(button);
  }
  return pad;
}

/** A finger holds one key, and may slide on to its neighbour. @param {GameWindow} shown */
function listenToTouchKeys({ id, keys }) {
  /** @type {Map<number, HTMLButtonElement>} */
  const fingers = new Map();
  /** @param {number} finger @param {HTMLButtonElement} [button] */
  const put = (finger, button) => {
    fingers.get(finger)?.classList.remove("down");
    fingers.delete(finger);
    if (!button) return letGo(finger);
    fingers.set(finger, button);
    button.classList.add("down");
    holdKey(finger, id, button.value);
  };
  const buttonAt = (/** @type {PointerEvent} */ { x, y }) => document.elementFromPoint(x, y)?.closest("button");
  keys.addEventListener("pointerdown", (event) => {
    const button = buttonAt(event);
    if (!button || !keys.contains(button)) return;
    // The buttons may change under the finger, so it is not they that follow it.
    keys.setPointerCapture(event.pointerId);
    event.preventDefault();
    put(event.pointerId, button);
  });
  keys.addEventListener("pointermove", (event) => {
    const [held, next] = [fingers.get(event.pointerId), buttonAt(event)];
    const isNeighbour = next && next !== held && next.parentNode === held?.parentNode;
    if (isNeighbour && !next.classList.contains("named")) put(event.pointerId, next);
  });
  keys.addEventListener("lostpointercapture", (event) => put(event.pointerId));
  // Chromium takes a quick slide for a fling, even where nothing scrolls, and spends the next tap on stopping it.
  keys.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

// Each button has two lines: its key, and its label.
onText("touch-keys", (text, [id]) => {
  const shown = windows.get(id);
  if (!shown) return;
  /** @type {Map<number, HTMLButtonElement>[]} */
  const pads = [];
  const others = [];
  for (const [, key, label] of text.matchAll(/([^\n]+)\n([^\n]*)\n/g)) {
    const { button, place } = touchKey(key, label);
    const pad = pads.find((it) => !it.has(place));
    if (place < 0) others.push(button);
    else if (pad) pad.set(place, button);
    else pads.push(new Map([[place, button]]));
  }
  const [left, right] = shown.keys.children;
  const half = others.length > MOST_FOR_ONE_THUMB ? Math.floor(others.length / 2) : 0;
  left.replaceChildren(...others.slice(0, half), ...pads.slice(0, 1).map(arrowPad));
  right.replaceChildren(...others.slice(half), ...pads.slice(1).map(arrowPad));
  if (IS_TOUCH) layOut();
});
