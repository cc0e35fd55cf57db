/** By paths such as `assets/ship.png`, in base64. */
type Assets = Record<string, string>;

/** As `program.rs` has it. */
interface Program {
  name: string;
  files: Record<string, string>;
  assets: Assets;
}

/** A program as the browser keeps it. Its `revision` is new at each save. */
interface Work {
  version: number;
  id: string;
  name: string;
  files: Record<string, string>;
  revision: string;
  time: number;
}

interface Version {
  time: number;
  reason: string;
  files: Record<string, string>;
}

/** As `work.rs` has it. If it `is_built`, the `bytes` are the whole module. */
interface Answer {
  diagnostics: Diagnostic[];
  is_built: boolean;
  outline: Outline | null;
  text: string;
  qr_code: string;
  bytes: Uint8Array<ArrayBuffer>;
}

interface Diagnostic {
  is_error: boolean;
  message: string;
  rendered: string;
  file: string | null;
  span: [number, number, number, number];
}

/** As `site.rs` and `course.rs` have them. */
interface Setup {
  template: Record<string, string>;
  lessons: Lesson[];
  mistakes: Mistake[];
  examples: Program[];
}

interface Lesson {
  id: string;
  html: string;
  program: Program;
  test_count: number;
  exercises: Exercise[];
}

interface Exercise {
  html: string;
  new_items: string[];
  changed_names: string[];
  check: string;
  solution: string;
}

interface Mistake {
  title: string;
  anchor: string;
  words: string[];
}

/** As `names.rs` has it. */
interface LibraryName {
  name: string;
  kind: string;
  owner: string | null;
  signature: string;
  summary: string;
  picture: string | null;
}
