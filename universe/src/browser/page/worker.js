// Runs the program, away from the page's thread, so that no handler can hang the tab.
//
// It works in steps. After each it says "rest", and takes no other until the page says "go", so it
// never sends faster than the page can read.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(argc: number, argv: number) => number} main
 * @property {() => void} universe_prepare
 * @property {() => number} universe_step
 */

/** Thrown to leave `main` in the middle, because `run` cannot wait here. */
const LEAVE_MAIN = Symbol("leave main");
/** These go with the next message of another kind, because waking the page is slow. */
const MAY_WAIT = new Set(["write-file", "pixels", "drawn"]);
/** A small buffer is quicker to copy than to hand over. */
const MOST_COPIED_BYTES = 16_384;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Exports} */
let wasm;
/** @type {Tables} */
let tables;
/** @type {Message[]} */
const inbox = [];
/** @type {Message[]} */
const outbox = [];
/** What the program is about to copy into its memory. @type {Uint8Array[]} */
let parts = [];
/** Large buffers that the page has given back. New ones are slow to fill. @type {ArrayBuffer[]} */
const spareBuffers = [];
let mayStep = false;
/** When the next step is due, in seconds of `now`. */
let deadline = Infinity;
let timer = 0;

function now() {
  return performance.now() / 1000;
}

/** @param {string} kind @param {number[]} numbers @param {Uint8Array<ArrayBuffer>} bytes */
function post(kind, numbers = [], bytes = new Uint8Array()) {
  outbox.push({ kind, numbers, bytes });
  if (MAY_WAIT.has(kind)) return;
  const buffers = outbox.map((message) => message.bytes.buffer);
  postMessage(outbox.splice(0), buffers.filter((buffer) => buffer.byteLength > MOST_COPIED_BYTES));
}

/** @param {number} address @param {number} length */
function bytesAt(address, length) {
  return new Uint8Array(wasm.memory.buffer, address, length);
}

/** @param {number} address @param {number} length */
function textAt(address, length) {
  return decoder.decode(bytesAt(address, length));
}

/** The rows of each area of a canvas in turn. @param {number[]} numbers @param {Uint8Array} canvas */
function copyAreas([, canvasWidth, , ...areas], canvas) {
  let length = 0;
  for (let index = 0; index < areas.length; index += 4) length += 4 * areas[index + 2] * areas[index + 3];
  const spare = spareBuffers.pop();
  const copy = new Uint8Array(spare && spare.byteLength >= length ? spare : new ArrayBuffer(length), 0, length);
  let offset = 0;
  for (let index = 0; index < areas.length; index += 4) {
    const [left, top, width, height] = areas.slice(index, index + 4);
    const rowsAtOnce = width === canvasWidth ? height : 1;
    for (let y = top; y < top + height; y += rowsAtOnce) {
      const start = 4 * (y * canvasWidth + left);
      copy.set(canvas.subarray(start, start + 4 * width * rowsAtOnce), offset);
      offset += 4 * width * rowsAtOnce;
    }
  }
  return copy;
}

/** The imports that `../imports.rs` declares. @type {Record<string, (...args: number[]) => unknown>} */
const imports = {
  now,
  post(kind, kindLength, numbers, count, bytes, length) {
    const values = Array.from(new Float64Array(wasm.memory.buffer, numbers, count));
    const [name, content] = [textAt(kind, kindLength), bytesAt(bytes, length)];
    post(name, values, name === "pixels" ? copyAreas(values, content) : content.slice());
  },
  next_message() {
    const message = inbox.shift();
    if (!message) return false;
    const numbers = new Uint8Array(new Float64Array(message.numbers).buffer);
    parts = [encoder.encode(message.kind), numbers, message.bytes];
    return true;
  },
  look_up(table, tableLength, key, keyLength) {
    const [name, wanted] = [textAt(table, tableLength), textAt(key, keyLength)];
    const entries = tables[name];
    const value = entries ? (entries.get(wanted) ?? entries.get(wanted.normalize())) : questions[name]?.(wanted);
    parts = value ? [value] : [];
    return value !== undefined;
  },
  part_length: () => parts[0].length,
  take_part(address) {
    bytesAt(address, parts[0].length).set(parts[0]);
    parts.shift();
  },
  leave_main() {
    throw LEAVE_MAIN;
  },
};

/** Runs `main` up to the first call of `run` that is not over. Says whether there was one. */
function enterMain() {
  // These were meant for the windows and sockets of the last run.
  inbox.length = 0;
  post("main");
  try {
    post("ended", [wasm.main(0, 0)]);
    return false;
  } catch (thrown) {
    if (thrown !== LEAVE_MAIN) throw thrown;
    return true;
  }
}

/** A deadline below 0 means that no run is under way. */
function step() {
  mayStep = false;
  try {
    if (deadline >= 0) deadline = wasm.universe_step();
    else if (enterMain()) deadline = 0;
    else return;
    post("rest");
  } catch (error) {
    post("trap", [], encoder.encode(String(error)));
  }
}

function schedule() {
  clearTimeout(timer);
  if (!mayStep) return;
  const seconds = deadline - now();
  if (inbox.length > 0 || seconds <= 0) step();
  // A timer cannot be set for much more than three weeks.
  else if (seconds < Infinity) timer = setTimeout(schedule, Math.ceil(Math.min(seconds, 3600) * 1000));
}

/** @param {Setup} setup */
async function load(setup) {
  tables = setup.tables;
  try {
    const { instance } = await WebAssembly.instantiate(setup.module, { universe: imports });
    wasm = /** @type {Exports} */ (instance.exports);
  } catch (error) {
    post("unloadable", [], encoder.encode(String(error)));
    return;
  }
  wasm.universe_prepare();
  deadline = -1;
  step();
}

/** @param {Message} message */
function receive(message) {
  if (message.kind === "go") mayStep = true;
  else if (message.kind === "spare") spareBuffers.push(message.bytes.buffer);
  else inbox.push(message);
}

addEventListener("message", (/** @type {MessageEvent<Setup | Message[]>} */ { data }) => {
  if (Array.isArray(data)) data.forEach(receive);
  else void load(data);
  schedule();
});
