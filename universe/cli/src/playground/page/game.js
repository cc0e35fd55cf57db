// The game beside the editor. The library's `framed.js` is at the other end.

import { element } from "./elements.js";
import { gameFrame } from "./game_frame.js";

export class Game {
  /** @param {string} id The program's. @param {(message: FromFrame) => void} onMessage */
  constructor(id, onMessage) {
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve) => {
      this.frame = gameFrame("frame.html", id, (message) => (message.kind === "ready" ? resolve() : onMessage(message)));
      element("#game", HTMLElement).replaceChildren(this.frame);
    });
  }

  /** @param {ToFrame} message */
  async send(message) {
    await this.ready;
    this.frame?.contentWindow?.postMessage(message, "*");
  }

  focus() {
    this.frame?.focus();
    void this.send({ kind: "focus" });
  }
}
