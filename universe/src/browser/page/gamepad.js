// A gamepad gives the arrows, Space and Enter.

/** A stick counts once it is pushed this far. */
const LEAST_TILT = 0.5;

/** @type {string[]} */
let gamepadKeys = [];
let gamepadFrame = 0;

/** The numbers are those of the standard layout. @param {Gamepad} gamepad */
function keysOfGamepad({ buttons, axes: [x, y] }) {
  const isDown = (/** @type {number} */ index) => buttons[index]?.pressed;
  const keys = {
    left: isDown(14) || x < -LEAST_TILT,
    right: isDown(15) || x > LEAST_TILT,
    up: isDown(12) || y < -LEAST_TILT,
    down: isDown(13) || y > LEAST_TILT,
    " ": isDown(0),
    "\r": isDown(1) || isDown(9),
  };
  return Object.entries(keys).flatMap(([key, isSo]) => (isSo ? [key] : []));
}

/** A gamepad sends no events, so it is read at each frame while one is there. */
function readGamepads() {
  const gamepads = navigator.getGamepads().filter((gamepad) => gamepad !== null);
  const keys = hasOpenDialog() ? [] : [...new Set(gamepads.flatMap(keysOfGamepad))];
  for (const key of gamepadKeys) if (!keys.includes(key)) letGo(key);
  for (const key of keys.filter((it) => !gamepadKeys.includes(it))) {
    if (key === "\r" && openCard()) answerCard();
    else if (activeWindow) holdKey(key, activeWindow.id, key);
  }
  gamepadKeys = keys;
  cancelAnimationFrame(gamepadFrame);
  if (gamepads.length > 0) gamepadFrame = requestAnimationFrame(readGamepads);
}

addEventListener("gamepadconnected", readGamepads);
