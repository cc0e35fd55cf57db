// The files that the program writes, which the page keeps so that they outlive a crash.

/** A file keeps its beginning, and loses what would go past this. */
const MOST_FILE_BYTES = 256 * 1024 * 1024;

class WrittenFile {
  buffer = new Uint8Array(1024);
  length = 0;

  /** @param {string} path */
  constructor(path) {
    this.name = path.replace(/.*[/\\]/s, "");
  }

  /** @param {number} offset @param {Uint8Array} bytes */
  write(offset, bytes) {
    const end = offset + bytes.length;
    if (offset > this.length || end > MOST_FILE_BYTES) return;
    if (end > this.buffer.length) {
      const larger = new Uint8Array(Math.min(2 * end, MOST_FILE_BYTES));
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer.set(bytes, offset);
    this.length = Math.max(this.length, end);
  }

  bytes() {
    return this.buffer.slice(0, this.length);
  }

  /** Whether a recording is of this program of a launch, or of one that ran alone. @param {number} id */
  isOfProgram(id) {
    const header = decoder.decode(this.buffer.subarray(0, 100));
    return !header.includes("(program ") || header.includes(`(program ${id})`);
  }
}

/** By the program's numbers for them. @type {Map<number, WrittenFile>} */
const writtenFiles = new Map();

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {{ name: string }} file */
function isRecording({ name }) {
  return name.toLowerCase().endsWith(".rec");
}

/** One for each call of `run` so far. An `id` below 0 means all programs. @param {number} id */
function recordingsOf(id) {
  const recordings = [...writtenFiles.values()].filter(isRecording);
  return recordings.filter((file) => id < 0 || file.isOfProgram(id));
}

/** @param {number} id */
function saveRecordings(id) {
  for (const file of recordingsOf(id)) download(file.name, file.bytes());
}

on("start", () => writtenFiles.clear());
onText("create-file", (path, [id]) => writtenFiles.set(id, new WrittenFile(path)));
on("write-file", ([id, offset], bytes) => writtenFiles.get(id)?.write(offset, bytes));
on("cut-file", ([id, length]) => {
  const file = writtenFiles.get(id);
  if (file) file.length = Math.min(file.length, length);
});
on("close-file", ([id]) => {
  const file = writtenFiles.get(id);
  if (!file || isRecording(file)) return;
  writtenFiles.delete(id);
  const button = document.createElement("button");
  button.textContent = "Save";
  button.addEventListener("click", () => download(file.name, file.bytes()));
  notify(`The program made ${file.name}`, button);
});
on("save-recordings", ([id]) => saveRecordings(id));
