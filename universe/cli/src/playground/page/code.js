// The editor: one text on show, and for each file its own undo, errors and untested lines.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { rust } from "@codemirror/lang-rust";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { complete, explainOnHover } from "./completion.js";
import { element, make } from "./elements.js";

/** Marks a change that is saved already. @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromStore = Annotation.define();
/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setUntested = StateEffect.define();
const untestedMark = Decoration.mark({ class: "untested", attributes: { title: "No test reaches this" } });
const untestedField = StateField.define({
  create: () => Decoration.none,
  update: (marks, change) => change.effects.find((effect) => effect.is(setUntested))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Code {
  view = new EditorView({ parent: element("#text", HTMLElement) });
  /** The file on show. */
  path = "";
  /** Those of the other files. @type {Map<string, EditorState>} */
  states = new Map();

  /** @param {(path: string, text: string) => void} onEdit @param {Mistake[]} mistakes */
  constructor(onEdit, mistakes) {
    this.onEdit = onEdit;
    this.mistakes = mistakes;
  }

  /** @param {string} path @param {string} doc */
  newState(path, doc) {
    const ownKeys = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSelectionMatches(), untestedField],
      [rust(), syntaxHighlighting(classHighlighter), indentUnit.of("    "), indentOnInput(), bracketMatching()],
      [history(), closeBrackets(), autocompletion({ override: [complete] }), explainOnHover, EditorView.lineWrapping],
      keymap.of([...closeBracketsKeymap, ...ownKeys, ...searchKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": `${path}. Press Escape and then Tab to leave it.` }),
      // A file that is dropped belongs to the program, and not in the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.annotation(fromStore))) this.onEdit(path, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** Forgets all files, for another program. */
  clear() {
    this.states.clear();
    this.path = "";
  }

  /** Makes the texts those of `files`, which are saved already. @param {Record<string, string>} files */
  follow(files) {
    for (const path of this.states.keys()) if (!(path in files)) this.states.delete(path);
    for (const [path, text] of Object.entries(files)) {
      if (!this.stateOf(path)) this.states.set(path, this.newState(path, text));
      const annotations = [fromStore.of(true), Transaction.addToHistory.of(false)];
      this.change(path, (state) => ({ changes: changeFrom(state.doc.toString(), text), annotations }));
    }
  }

  /** An edit of the text on show, which can be undone. @param {string} text */
  replace(text) {
    this.view.dispatch({ changes: changeFrom(this.view.state.doc.toString(), text) });
  }

  /** @param {string} path */
  show(path) {
    const state = this.states.get(path);
    if (!state || path === this.path) return;
    if (this.states.has(this.path)) this.states.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(state);
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    const anchor = placeOf(this.view.state, line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** @param {Diagnostic[]} diagnostics */
  underline(diagnostics) {
    for (const path of this.states.keys()) {
      const own = diagnostics.filter(({ file }) => file === path);
      this.change(path, (state) => setDiagnostics(state, own.map((diagnostic) => this.markOf(state, diagnostic))));
    }
  }

  /** @param {EditorState} state @param {Diagnostic} diagnostic @returns {import("@codemirror/lint").Diagnostic} */
  markOf(state, { is_error, message, rendered, span: [line, column, endLine, endColumn] }) {
    const known = this.mistakes.filter(({ words }) => words.every((it) => rendered.includes(it))).slice(0, 3);
    const link = (/** @type {Mistake} */ { title, anchor }) =>
      make("div", {}, make("a", { href: `library/docs/mistakes.md#${anchor}`, target: "_blank" }, `Common mistakes${title && ": "}${title}`));
    const links = known.length === 0 && is_error ? [{ title: "", anchor: "", words: [] }] : known;
    return {
      from: placeOf(state, line, column),
      to: placeOf(state, endLine, endColumn),
      severity: is_error ? "error" : "warning",
      message,
      renderMessage: () => make("div", {}, make("pre", {}, rendered.trimEnd()), ...links.map(link)),
    };
  }

  /** A piece whose line has changed since is left out. @param {Piece[]} pieces */
  markUntested(pieces) {
    for (const path of this.states.keys()) {
      this.change(path, (state) => {
        const isThere = (/** @type {Piece} */ it) =>
          it.file === path && it.from < it.to && it.line <= state.doc.lines && state.doc.line(it.line).text.trimEnd() === it.code;
        const mark = (/** @type {Piece} */ it) => untestedMark.range(placeOf(state, it.line, it.from + 1), placeOf(state, it.line, it.to + 1));
        return { effects: setUntested.of(Decoration.set(pieces.filter(isThere).map(mark), true)) };
      });
    }
  }

  /** @param {string} path */
  stateOf(path) {
    return path === this.path && this.states.has(path) ? this.view.state : this.states.get(path);
  }

  /** @param {string} path @param {(state: EditorState) => import("@codemirror/state").TransactionSpec} changeOf */
  change(path, changeOf) {
    const state = this.stateOf(path);
    if (!state) return;
    if (path === this.path) this.view.dispatch(changeOf(state));
    else this.states.set(path, state.update(changeOf(state)).state);
  }
}

/** Rustc counts letters from 1, and the editor their halves from 0. @param {EditorState} state @param {number} line @param {number} column */
function placeOf({ doc }, line, column) {
  const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + Array.from(text).slice(0, column - 1).join("").length;
}

/** It leaves alone what both have at their ends, so the cursor stays. @param {string} old @param {string} text */
function changeFrom(old, text) {
  let [from, same] = [0, 0];
  const most = Math.min(old.length, text.length);
  while (from < most && old[from] === text[from]) from += 1;
  while (from + same < most && old.at(-1 - same) === text.at(-1 - same)) same += 1;
  return { from, to: old.length - same, insert: text.slice(from, text.length - same) };
}
