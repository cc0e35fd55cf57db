// The page of a shared program. The program runs in a frame, and this page shows its code.

import { gameFrame } from "./game_frame.js";

const id = location.pathname.split("/").at(-1) ?? "";
const [link, text] = [document.querySelector("a"), document.querySelector("pre")];
const visitKey = `playground/visit/${id}`;

/** A shared world's frame has no address or storage of its own, so this page keeps its room and its seat. @param {any} message */
function keepVisit(message) {
  if (message?.kind !== "visit") return;
  history.replaceState(null, "", message.code ? `#${encodeURIComponent(message.code)}` : location.pathname);
  sessionStorage.setItem(visitKey, String(message.text).slice(0, 1000));
}

function keptVisit() {
  try {
    return sessionStorage.getItem(visitKey) ?? "";
  } catch {
    return ""; // Then a reload asks for the name again.
  }
}

const code = new URLSearchParams(location.hash.slice(1)).keys().next().value ?? "";
const frame = gameFrame(`${id}/game?${new URLSearchParams({ code, visit: keptVisit() })}`, `shared-${id}`, keepVisit);
addEventListener("hashchange", () => location.reload());
frame.addEventListener("load", () => frame.focus());
document.body.prepend(frame);

/** @type {Program} */
const { name, files } = await (await fetch(`${id}/code`)).json();
document.title = name;
text?.append(Object.entries(files).map(([path, source]) => `// ${path}\n\n${source}`).join("\n"));

// Only a browser that has been in the editor knows its address.
const editor = JSON.parse(localStorage.getItem("playground/address") ?? "null");
if (link && editor) Object.assign(link, { href: `${editor}#copy=${id}`, hidden: false });
