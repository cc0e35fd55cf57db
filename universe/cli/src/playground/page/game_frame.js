// Makes the frame in which a program runs. It has no origin, and so cannot reach this page's storage.
// What it saves comes as a message, and is kept apart from all else.

const MOST_SAVED_LETTERS = 100_000;

/**
 * @param {string} url
 * @param {string} id Its saved data is kept under this.
 * @param {(message: any) => void} onMessage Whatever it gets may be a stranger's.
 */
export function gameFrame(url, id, onMessage = () => {}) {
  const [key, frame] = [`playground/saved/${id}`, document.createElement("iframe")];
  let saved = "{}";
  try {
    saved = localStorage.getItem(key) ?? saved;
  } catch {
    // Then it has its data for as long as it is open.
  }
  frame.setAttribute("sandbox", "allow-scripts allow-downloads");
  Object.assign(frame, { title: "The game", allow: "fullscreen *; autoplay *", src: `${url}#${encodeURIComponent(saved)}` });
  const listen = (/** @type {MessageEvent} */ { source, data }) => {
    if (!frame.isConnected) return removeEventListener("message", listen);
    if (source !== frame.contentWindow) return;
    if (data?.kind !== "saved") onMessage(data);
    else if (typeof data.text === "string" && data.text.length <= MOST_SAVED_LETTERS) localStorage.setItem(key, data.text);
  };
  addEventListener("message", listen);
  return frame;
}
