// What the pages of `watch` and of the playground are told.

/** As the command's `testing` has them. */
interface TestResults {
  error: string | null;
  passed: number;
  failed: [string, TestFailure][];
  waiting: string[];
  untested: Piece[];
}

interface TestFailure {
  place: string | null;
  message: string;
  /** What it got, and what it expected. */
  values: [string, string] | null;
  /** PNG files in base64: those two and their difference, or none. */
  pictures: string[];
  printed: string;
}

/** A piece of code, which is the letters `from` to `to` of its line. */
interface Piece {
  key: string;
  file: string;
  line: number;
  code: string;
  from: number;
  to: number;
}

/** What the command's `prepare` has found in a program. */
interface Outline {
  pieces: Piece[];
  hosted_tests: { name: string; panics_with: string | null }[];
}

interface Build {
  module: Uint8Array<ArrayBuffer>;
  assets: Map<string, Uint8Array<ArrayBuffer>>;
}

/** From the playground's editor. An `error` is the compiler's first. */
type ToFrame =
  | ({ kind: "run"; number: number; name: string; outline: Outline | null; error: string | null; restart: boolean } & Build)
  | ({ kind: "try"; code: string; toKeep: string; error: string | null } & Build)
  | { kind: "error"; text: string }
  | { kind: "focus" };

type FromFrame =
  | { kind: "ready" }
  | { kind: "results"; number: number; results: TestResults }
  | { kind: "go-to"; place: string }
  | { kind: "needs-room"; isSo: boolean }
  | { kind: "keep"; code: string }
  | { kind: "key"; key: string };
