// Finds and makes the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 * @returns {T}
 */
function element(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** The button gives the focus back, so that Space and Enter stay the game's keys.
 * @param {string} selector @param {() => void} action @param {ParentNode} parent */
function onClick(selector, action, parent = document) {
  const button = element(selector, HTMLButtonElement, parent);
  button.addEventListener("click", () => {
    button.blur();
    action();
  });
  return button;
}

const MOST_NOTICES = 3;
const NOTICE_SECONDS = 12;

/** Shows a line at the foot of the page for a while. @param {...(string | Node)} content */
function notify(...content) {
  const notices = element("#notices", HTMLElement);
  const notice = notices.appendChild(document.createElement("p"));
  notice.append(...content);
  const all = notices.querySelectorAll("p");
  if (all.length > MOST_NOTICES) all[0].remove();
  setTimeout(() => notice.remove(), NOTICE_SECONDS * 1000);
}
