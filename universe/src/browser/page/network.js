// Connects a world to the server that handed out this page. The bytes are the same as over TCP.

/** A server that has taken no more than this much is given up. */
const MOST_UNSENT_BYTES = 16 * 1024 * 1024;
const NO_SERVER = "a page can join only the server that hands it out, and this one came from none";

/** @typedef {EventTarget & Pick<WebSocket, "readyState" | "bufferedAmount" | "send" | "close">} Socket */

/** By the numbers of their worlds. @type {Map<number, Socket>} */
const sockets = new Map();
/** A page's door has a socket for one world. @type {{ socket?: () => Socket | undefined }} */
const doorway = {};

/** @param {string} path */
function openSocket(path) {
  const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`);
  socket.binaryType = "arraybuffer";
  return socket;
}

/** @param {number} id */
function disconnect(id) {
  sockets.get(id)?.close();
  sockets.delete(id);
}

on("connect", ([id]) => {
  const hasServer = document.querySelector('meta[name="universe-server"]');
  const socket = doorway.socket?.() ?? (hasServer && openSocket(location.pathname));
  if (!socket) {
    send("socket-closed", [id], NO_SERVER);
    return;
  }
  sockets.set(id, socket);
  let wasOpen = false;
  socket.addEventListener("open", () => {
    wasOpen = true;
    send("socket-open", [id]);
  });
  socket.addEventListener("message", (event) => {
    const { data } = /** @type {MessageEvent<string | ArrayBuffer>} */ (event);
    if (sockets.get(id) === socket) send("socket-bytes", [id], typeof data === "string" ? data : new Uint8Array(data));
  });
  socket.addEventListener("close", () => {
    if (sockets.get(id) !== socket) return;
    sockets.delete(id);
    send("socket-closed", [id], wasOpen ? "" : `cannot reach the server at ${location.host}`);
  });
});

on("send", ([id], bytes) => {
  const socket = sockets.get(id);
  if (socket?.readyState !== WebSocket.OPEN) return;
  if (socket.bufferedAmount <= MOST_UNSENT_BYTES) {
    socket.send(bytes);
  } else {
    disconnect(id);
    send("socket-closed", [id], "the server does not read what it is sent");
  }
});

on("disconnect", ([id]) => disconnect(id));
on("stop", () => sockets.forEach((_, id) => disconnect(id)));
// The back/forward cache would keep them open, for a player who is not there. A door closes its own.
addEventListener("pagehide", () => sockets.forEach((socket) => socket instanceof WebSocket && socket.close()));
