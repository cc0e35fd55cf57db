// Finds and makes the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function element(selector, type) {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(string | Node)} content
 * @returns {NoInfer<HTMLElementTagNameMap[K]>}
 */
export function make(tag, properties, ...content) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

/** `work`, which says so if it fails. @param {() => unknown} work */
export function reporting(work) {
  return async () => {
    try {
      await work();
    } catch (error) {
      const words = error instanceof Error ? error.message : String(error);
      say("");
      showDialog("That did not work", make("p", {}, words.replace(/^./, (first) => first.toUpperCase())));
    }
  };
}

/** @param {string} label @param {() => unknown} action @returns {HTMLButtonElement} */
export function button(label, action) {
  return make("button", { type: "button", onclick: reporting(action) }, label);
}

/** @param {...(string | Node)} content @returns {HTMLDivElement} */
export function row(...content) {
  return make("div", { className: "row" }, ...content);
}

/** Says in the bar what is going on. @param {string} words */
export function say(words) {
  Object.assign(element("#status", HTMLElement), { textContent: words, title: words });
}

/** Shows what must not be missed, or with "" takes it away. @param {string} words */
export function warn(words) {
  Object.assign(element("#warning", HTMLElement), { textContent: words, hidden: words === "" });
}

/** @param {string} heading @param {...(string | Node)} content */
export function showDialog(heading, ...content) {
  element("#dialog-heading", HTMLElement).textContent = heading;
  element("#dialog-content", HTMLElement).replaceChildren(...content);
  const dialog = element("#dialog", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("#dialog-content :is(input, button)"))?.focus();
}

export function closeDialog() {
  element("#dialog", HTMLDialogElement).close();
}

/** A page on a school's network is not secure, and so has no `randomUUID`. */
export function randomWord() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (number) => number.toString(36)).join("");
}
