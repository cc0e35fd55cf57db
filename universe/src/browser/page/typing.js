// Text that comes without key events: from dead keys, input methods and a phone's keyboard.

/** They work only in a field that has the focus. On a computer it shows while they do. */
const composer = element("#composer", HTMLInputElement);
/** A key that is held this long takes the focus from it, before a Mac offers accents in place of repeats. */
const HOLD_MILLISECONDS = 200;
let holdTimer = 0;
/** The letters in the field that a phone's keyboard has sent. @type {string[]} */
let sentLetters = [];

/** It takes the focus from nothing else, and brings up no keyboard on a touch screen. */
function focusComposer() {
  clearTimeout(holdTimer);
  const isFree = document.hasFocus() && document.activeElement === document.body && getSelection()?.type !== "Range";
  if (isFree && !IS_TOUCH) composer.focus({ preventScroll: true });
}

/** @param {string} key It has just gone down. */
function watchForHold(key) {
  clearTimeout(holdTimer);
  if (IS_MAC && !IS_TOUCH && key.length === 1) holdTimer = setTimeout(() => composer.value || composer.blur(), HOLD_MILLISECONDS);
}

function showKeyboard() {
  [composer.value, sentLetters] = ["", []];
  composer.focus({ preventScroll: true });
}

/** @param {string} text */
function sendTyped(text) {
  if (activeWindow && report.hidden && text) send("typed", [activeWindow.id], text);
}

function sendComposed() {
  sendTyped(composer.value.normalize());
  composer.value = "";
}

/** A phone's keyboard rewrites its word at each key. What it takes away is sent as Backspace. */
function sendChange() {
  const letters = [...composer.value.normalize()];
  let same = 0;
  while (same < sentLetters.length && letters[same] === sentLetters[same]) same += 1;
  for (let count = sentLetters.length - same; count > 0 && activeWindow; count -= 1) {
    holdKey("typing", activeWindow.id, "\b");
    letGo("typing");
  }
  sendTyped(letters.slice(same).join(""));
  sentLetters = letters;
}

if (IS_TOUCH) {
  composer.addEventListener("input", sendChange);
} else {
  composer.addEventListener("compositionend", sendComposed);
  composer.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendComposed();
  });
}
for (const kind of ["focus", "click", "keyup"]) addEventListener(kind, focusComposer);
focusComposer();
