// The keys that a finger or a gamepad holds down.

/** As a keyboard repeats a key that is held, in milliseconds. */
const REPEAT_DELAY = 500;
const REPEAT_PERIOD = 35;
/** These mostly pause or start a game, which a repeat would undo. */
const UNREPEATED_KEYS = ["p", "\r", "escape"];

/** By who holds each: a finger's number, or a gamepad's name for it.
 * @type {Map<number | string, { id: number, key: string, timer: number }>} */
const heldKeys = new Map();

/** @param {number | string} holder @param {number} id The window's. @param {string} key */
function holdKey(holder, id, key) {
  letGo(holder);
  const held = { id, key, timer: 0 };
  const press = (/** @type {number} */ pause) => {
    send("touch-key-down", [id], key);
    if (!UNREPEATED_KEYS.includes(key)) held.timer = setTimeout(press, pause, REPEAT_PERIOD);
  };
  heldKeys.set(holder, held);
  press(REPEAT_DELAY);
}

/** @param {number | string} holder */
function letGo(holder) {
  const held = heldKeys.get(holder);
  if (!held) return;
  heldKeys.delete(holder);
  clearTimeout(held.timer);
  if (![...heldKeys.values()].some(({ key }) => key === held.key)) send("touch-key-up", [held.id], held.key);
}

function letGoOfAll() {
  for (const holder of heldKeys.keys()) letGo(holder);
}

on("close", letGoOfAll);
on("stop", letGoOfAll);
document.addEventListener("visibilitychange", letGoOfAll);
