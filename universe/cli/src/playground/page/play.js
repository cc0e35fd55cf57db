// The page of a shared program. The program runs in a frame, and this page shows its code.

import { gameFrame } from "./game_frame.js";

const id = location.pathname.split("/").at(-1) ?? "";
const [link, text] = [document.querySelector("a"), document.querySelector("pre")];
const frame = gameFrame(`${id}/game`, `shared-${id}`);
frame.addEventListener("load", () => frame.focus());
document.body.prepend(frame);

/** @type {Program} */
const { name, files } = await (await fetch(`${id}/code`)).json();
document.title = name;
text?.append(Object.entries(files).map(([path, code]) => `// ${path}\n\n${code}`).join("\n"));

// Only a browser that has been in the editor knows its address.
const editor = JSON.parse(localStorage.getItem("playground/address") ?? "null");
if (link && editor) Object.assign(link, { href: `${editor}#copy=${id}`, hidden: false });
