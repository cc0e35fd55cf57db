// The buttons of a window's title bar. On a touch screen most of them are in a menu.

const closeQuestion = element("#close-question", HTMLDialogElement);
/** The window that it is about. */
let windowToClose = 0;

function toggleFullscreen() {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

/** A thumb slips more easily than a mouse. @param {number} id */
function askToClose(id) {
  windowToClose = id;
  if (IS_TOUCH && id !== INSPECTOR) closeQuestion.showModal();
  else send("close", [id]);
}

/** @param {GameWindow} shown @param {boolean} hasInspector @param {boolean} hearsLetters */
function connectButtons({ id, frame }, hasInspector, hearsLetters) {
  const hasTools = hasInspector && id !== INSPECTOR;
  const menu = element(".menu", HTMLElement, frame);
  frame.classList.toggle("inspector", id === INSPECTOR);
  onClick(".keyboard", showKeyboard, frame).hidden = !(IS_TOUCH && hearsLetters);
  onClick(".mute", toggleMute, frame).ariaPressed = String(isMuted);
  onClick(".more", () => menu.classList.add("unfolded"), frame);
  menu.addEventListener("click", () => menu.classList.remove("unfolded"));
  onClick(".inspect", () => send("inspect", [id]), frame).hidden = !hasTools;
  onClick(".save", () => (worker ? send("save", [id]) : saveRecordings(id)), frame).hidden = !hasTools;
  onClick(".open", () => chooser.click(), frame).hidden = !hasTools;
  onClick(".fullscreen", toggleFullscreen, frame).hidden = !document.fullscreenEnabled;
  onClick(".close", () => askToClose(id), frame);
}

/** Where windows take turns, each has a tab for all of them. */
function showTabs() {
  const all = [...windows.values()].filter(({ id }) => id !== INSPECTOR);
  for (const { frame } of all) {
    const tabs = all.map((shown) => {
      const tab = document.createElement("button");
      tab.textContent = element("h1", HTMLElement, shown.frame).textContent;
      tab.ariaCurrent = String(shown.frame === frame);
      tab.addEventListener("click", () => {
        activate(shown);
        layOut();
      });
      return tab;
    });
    element("nav", HTMLElement, frame).replaceChildren(...(all.length > 1 ? tabs : []));
  }
}

onClick("#close-no", () => closeQuestion.close());
onClick("#close-yes", () => {
  closeQuestion.close();
  send("close", [windowToClose]);
});
on("stop", () => closeQuestion.close());
