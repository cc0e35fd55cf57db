// In the playground's frame a page has no storage of its own. So it gets its saved data in its
// address, and sends each change to the page around it.

function hasOwnStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

if (parent !== window && !hasOwnStorage()) {
  /** @type {Record<string, string>} */
  const texts = JSON.parse(decodeURIComponent(location.hash.slice(1)) || "{}");
  const tell = () => parent.postMessage({ kind: "saved", text: JSON.stringify(texts) }, "*");
  const methods = {
    getItem: (/** @type {string} */ key) => texts[key] ?? null,
    setItem: (/** @type {string} */ key, /** @type {string} */ text) => ((texts[key] = text), tell()),
    removeItem: (/** @type {string} */ key) => (delete texts[key], tell()),
  };
  Object.defineProperty(window, "localStorage", { value: Object.setPrototypeOf(texts, methods) });
}
