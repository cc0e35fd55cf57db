/** What the page and the program say to each other. `../messages.rs` lists the kinds. */
interface Message {
  kind: string;
  numbers: number[];
  bytes: Uint8Array<ArrayBuffer>;
}

type Table = Map<string, Uint8Array<ArrayBuffer>>;

/** All that the program may look up without waiting: `args`, `variables`, `files` and `saved`. */
type Tables = Record<string, Table>;

/** The first thing that a worker is sent. */
interface Setup {
  module: Uint8Array<ArrayBuffer>;
  tables: Tables;
}

/** What `cargo universe web` puts in the page. The module and the files are gzip in base64. */
interface PackedProgram {
  name: string;
  /** Tells its project from others of that name. */
  id: string;
  args: string[];
  module: string;
  files: Record<string, string>;
  /** Counts the builds of `cargo universe watch --web`. */
  build?: number;
}

/** Only Safari has it. */
interface Navigator {
  audioSession?: { type: string };
}
