// Asks the teacher's server to check, build, format and share.

import { randomWord, say } from "./elements.js";

const MILLISECONDS_BETWEEN_ASKING = 700;
const MILLISECONDS_TO_GIVE_UP = 180_000;
const UNREACHABLE = "the server cannot be reached. Your work is safe in this browser; try again in a moment";
const student = randomWord();

/** The module that each build differs from, and the server's name for it. @type {{ tag: string, bytes: Uint8Array } | undefined} */
let base;

/** @param {string} path @param {RequestInit} options */
export async function ask(path, options = {}) {
  const response = await fetch(path, { signal: AbortSignal.timeout(MILLISECONDS_TO_GIVE_UP), ...options }).catch(() => undefined);
  if (!response || response.status === 502 || response.status === 504) throw new Error(UNREACHABLE);
  if (!response.ok && response.status !== 409) throw new Error(await response.text());
  return response;
}

/**
 * Gives `undefined` if a newer order of this student has taken its place.
 * @param {Program} program
 * @param {Record<string, string>} job As `work.rs` has it.
 * @returns {Promise<Answer | undefined>}
 */
export async function order(program, job) {
  let isWaiting = job.job !== "check";
  const showPlace = async () => {
    const place = isWaiting && (await (await ask(`place?${student}`)).json());
    if (isWaiting && place) say(`Waiting for the compiler: you are number ${place} in line`);
  };
  const timer = setInterval(() => showPlace().catch(() => {}), MILLISECONDS_BETWEEN_ASKING);
  try {
    const response = await ask("work", { method: "POST", body: JSON.stringify({ student, program, ...job }) });
    if (response.status === 409) return undefined;
    const all = await response.arrayBuffer();
    const end = 4 + new DataView(all).getUint32(0, true);
    const answer = JSON.parse(new TextDecoder().decode(all.slice(4, end)));
    const bytes = new Uint8Array(all, end);
    return { ...answer, bytes: answer.is_built ? patched(await baseCalled(response.headers.get("X-Base") ?? ""), bytes) : bytes };
  } finally {
    isWaiting = false;
    clearInterval(timer);
  }
}

/** A server that was upgraded has another. @param {string} tag */
async function baseCalled(tag) {
  if (base?.tag === tag) return base.bytes;
  const response = await ask("base.bin");
  if (!response.headers.get("ETag")?.includes(tag)) throw new Error("the server has just changed; run again");
  base = { tag, bytes: new Uint8Array(await response.arrayBuffer()) };
  return base.bytes;
}

/** `delta.rs` describes the steps. @param {Uint8Array} old @param {Uint8Array} steps */
function patched(old, steps) {
  let [at, length, bytes] = [0, 0, new Uint8Array(2 * old.length)];
  const number = () => {
    for (let sum = 0, weight = 1; ; weight *= 128) {
      sum += (steps[at] & 127) * weight;
      if (steps[at++] < 128 || at > steps.length) return sum;
    }
  };
  const add = (/** @type {Uint8Array} */ part) => {
    if (length + part.length > bytes.length) {
      const larger = new Uint8Array(2 * (length + part.length));
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(part, length);
    length += part.length;
  };
  while (at < steps.length) {
    const count = number();
    add(steps.subarray(at, (at += count)));
    const [from, copied, changes] = [number(), number(), number()];
    let place = length;
    add(old.subarray(from, from + copied));
    for (let change = 0; change < changes; change += 1) {
      place += number();
      bytes[place] += steps[at++];
    }
  }
  return bytes.slice(0, length);
}
