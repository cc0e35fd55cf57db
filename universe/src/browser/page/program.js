// Starts and stops the worker that runs the program.

/** @type {PackedProgram} */
const program = JSON.parse(element("#program", HTMLScriptElement).text);
const workerUrl = URL.createObjectURL(
  new Blob([element("#worker", HTMLScriptElement).text], { type: "text/javascript" }),
);

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<{ module: Uint8Array<ArrayBuffer>, assets: Table }> | undefined} */
let unpacked;
/** What the latest `start` was given. @type {[Record<string, string>, Table]} */
let lastStart = [{}, new Map()];
/** What one event of the page sends, travels together. @type {Message[]} */
const unsent = [];
/** Each of these may add to the tables of a program that starts. @type {((tables: Tables) => void)[]} */
const tableFillers = [];

function newSeed() {
  return String(Math.floor(Math.random() * 1e9));
}

/** @param {string} packed */
async function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index += 1) bytes[index] = letters.charCodeAt(index);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function unpackProgram() {
  /** @type {Table} */
  const assets = new Map();
  const unpacking = Object.entries(program.files).map(async ([path, packed]) => {
    // A Mac may spell an accent in a file's name as a character of its own.
    assets.set(path.normalize(), await unpack(packed));
  });
  const [module] = await Promise.all([unpack(program.module), ...unpacking]);
  return { module, assets };
}

/** @param {[string | number, string][]} entries @returns {Table} */
function tableOfTexts(entries) {
  return new Map(entries.map(([key, text]) => [String(key), encoder.encode(text)]));
}

/** Each file is also there in small letters, unless another has just that name. @param {Table} files */
function inBothCases(files) {
  const inSmallLetters = new Map([...files].map(([path, bytes]) => [path.toLowerCase(), bytes]));
  return new Map([...inSmallLetters, ...files]);
}

/**
 * Runs the program from its start, as if from a terminal with these variables and further files.
 * @param {Record<string, string>} variables
 * @param {Table} files
 */
async function start(variables = {}, files = new Map()) {
  stopProgram();
  lastStart = [variables, files];
  dispatch("start");
  try {
    const started = new Worker(workerUrl);
    worker = started;
    started.addEventListener("message", (/** @type {MessageEvent<Message[]>} */ { data }) => {
      for (const { kind, numbers, bytes } of data) {
        if (worker === started) dispatch(kind, numbers, bytes);
      }
    });
    unpacked ??= unpackProgram();
    const { module, assets } = await unpacked;
    const usual = {
      UNIVERSE_SEED: newSeed(),
      UNIVERSE_RECORD: `${program.name}.rec`,
    };
    const tables = {
      args: tableOfTexts([...program.args.entries()]),
      variables: tableOfTexts(Object.entries({ ...usual, ...variables })),
      files: inBothCases(new Map([...assets, ...files])),
    };
    for (const fill of tableFillers) fill(tables);
    started.postMessage({ module, tables });
  } catch (error) {
    dispatch("unloadable", [], encoder.encode(String(error)));
  }
}

function stopProgram() {
  if (!worker) return;
  worker.terminate();
  worker = undefined;
  unsent.length = 0;
  dispatch("stop");
}

/**
 * @param {string} kind
 * @param {number[]} numbers
 * @param {string | Uint8Array<ArrayBuffer>} content
 */
function send(kind, numbers = [], content = "") {
  const bytes = typeof content === "string" ? encoder.encode(content) : content;
  if (unsent.push({ kind, numbers, bytes }) === 1) queueMicrotask(sendAll);
}

function sendAll() {
  const spares = unsent.filter(({ kind }) => kind === "spare").map(({ bytes }) => bytes.buffer);
  worker?.postMessage(unsent, spares);
  unsent.length = 0;
}

on("rest", () => send("go"));

onText("log", (line) => {
  console.log("%s", line);
  if (line.includes("warning: ")) notify(line);
});
