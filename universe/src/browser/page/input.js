// Passes on keys, the mouse and touches. What they mean is decided in `universe/engine/src/input`.

/** So far one notch of a wheel scrolls, by `WheelEvent.deltaMode`: pixels, lines or pages. */
const NOTCH = [100, 3, 1];
/** The bits of `PointerEvent.buttons`, in the order left, middle, right. */
const BUTTON_BITS = [1, 4, 2];
const IS_MAC = navigator.userAgent.includes("Macintosh");

/** Reloading, zooming, the address bar, the developer's tools, and going back to the last control.
 * @param {KeyboardEvent} event */
function isBrowserShortcut({ key, ctrlKey, metaKey, shiftKey }) {
  if (key === "Tab" && shiftKey) return true;
  return key === "F5" || key === "F11" || ((ctrlKey || metaKey) && /^([rlijk0+=-]|Tab)$/i.test(key));
}

/** Some on-screen keyboards give no `code`. @param {KeyboardEvent} event */
function codeOf(event) {
  return event.code || "Unidentified";
}

function hasOpenDialog() {
  return document.querySelector("dialog:is(:modal, :popover-open)") !== null;
}

/** Copying a text, or working one of the page's own controls. @param {KeyboardEvent} event */
function isForPage({ key, ctrlKey, metaKey, target }) {
  if ((ctrlKey || metaKey) && key === "c" && getSelection()?.isCollapsed === false) return true;
  if (hasOpenDialog()) return true;
  if (target === composer || !(target instanceof Element)) return false;
  // A title bar keeps only the keys that work it. Any other goes back to the game.
  if (target.closest(".window")) return ["Tab", "Shift", "Enter"].includes(key);
  return target.closest("button, summary, input, textarea, select, dialog") !== null;
}

/** The report, the end of a replay, or the end of a hosted game, if one shows and has an answer. */
function openCard() {
  const cards = document.querySelectorAll(":is(#report, #replay-end, #ending):not([hidden])");
  return [...cards].find((card) => card.querySelector(".primary:not([hidden])"));
}

function answerCard() {
  element(".primary", HTMLButtonElement, openCard()).click();
}

/** Tab leads to the page's buttons, unless the game has a button for that key. */
function focusFirstButton() {
  if (report.hidden && activeWindow?.keys.querySelector('[value="\t"]')) return;
  const buttons = (openCard() ?? activeWindow?.frame)?.querySelectorAll("button") ?? [];
  [...buttons].find((button) => button.offsetWidth > 0)?.focus();
}

addEventListener("keydown", (event) => {
  if (isForPage(event)) return;
  if (event.target instanceof HTMLButtonElement) event.target.blur();
  if (event.key === "Enter" && !event.repeat && openCard()) return answerCard();
  if (event.key === "Tab" && !isBrowserShortcut(event)) {
    event.preventDefault();
    focusFirstButton();
  }
  if (!activeWindow || !report.hidden) return;
  // 229 stands for any key that an input method has taken.
  if (event.isComposing || event.keyCode === 229 || event.key === "Dead") return;
  if (!isBrowserShortcut(event)) event.preventDefault();
  watchForHold(event.key);
  send("key-down", [activeWindow.id], `${codeOf(event)} ${event.key}`);
});

addEventListener("keyup", (event) => {
  if (activeWindow) send("key-up", [activeWindow.id], codeOf(event));
});

addEventListener("blur", () => {
  document.body.classList.add("unfocused");
  if (activeWindow) send("focus-lost", [activeWindow.id]);
});
addEventListener("focus", () => document.body.classList.remove("unfocused"));
document.body.classList.toggle("unfocused", !document.hasFocus());

/** @param {GameWindow} shown */
function listenToPointer(shown) {
  const { id, canvas } = shown;
  let buttons = 0;
  /** The finger or mouse whose buttons those are. */
  let pointer = 0;
  /** On a Mac, a click with Control is a right click. */
  let leftIsRight = false;
  /** @type {PointerEvent | undefined} */
  let lastRelease;

  /** A second button sends no `pointerdown`, so all events are read alike. @param {PointerEvent} event */
  const follow = (event) => {
    if (buttons !== 0 && event.pointerId !== pointer) return;
    // A press that began elsewhere is none of this window's.
    if (buttons === 0 && event.buttons !== 0 && event.type !== "pointerdown") return;
    if (event.type !== "pointercancel") {
      const box = canvas.getBoundingClientRect();
      const x = ((event.clientX - box.left) * shown.width) / box.width;
      const y = ((event.clientY - box.top) * shown.height) / box.height;
      send("mouse-move", [id, x, y]);
    }
    if (event.type === "pointerdown") leftIsRight = IS_MAC && event.ctrlKey;
    for (const [index, bit] of BUTTON_BITS.entries()) {
      const button = index === 0 && leftIsRight ? 2 : index;
      if ((event.buttons ^ buttons) & bit) send(event.buttons & bit ? "button-down" : "button-up", [id, button]);
    }
    buttons = event.buttons;
    pointer = event.pointerId;
  };

  shown.frame.addEventListener("pointerdown", () => activate(shown), { capture: true });
  shown.frame.addEventListener("focusin", () => activate(shown));
  shown.frame.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    follow(event);
  });
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", (event) => {
    lastRelease = event;
    follow(event);
  });
  canvas.addEventListener("pointercancel", follow);
  canvas.addEventListener("pointerleave", (event) => {
    // WebKit says that the mouse left when a click ends, though it has not moved.
    if (event.clientX === lastRelease?.clientX && event.clientY === lastRelease.clientY) return;
    // A finger that lifts is like a mouse that stays.
    if (event.pointerType === "mouse") send("mouse-left", [id]);
  });
  const turn = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    // Browsers differ on a notch's length, so a long step counts as whole notches.
    const notches = (/** @type {number} */ delta) =>
      Math.abs(delta) > notch / 2 ? Math.round(delta / notch) : delta / notch;
    send("wheel", [id, notches(event.deltaX), notches(event.deltaY)]);
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}
