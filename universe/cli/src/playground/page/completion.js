// Completes the library's names, and explains them.

import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { make } from "./elements.js";

/** @type {LibraryName[]} */
let names = [];
void fetch("names.json").then(async (response) => (names = await response.json()), () => {});

/** @param {LibraryName} name */
function about({ signature, summary, picture }) {
  const words = summary.split("`").map((part, index) => (index % 2 === 1 ? make("code", {}, part) : part));
  const card = make("div", { className: "about" }, make("pre", { hidden: !signature }, signature), make("p", {}, ...words));
  if (picture?.startsWith("rgb")) card.appendChild(make("span", { className: "swatch" })).style.background = picture;
  else if (picture) card.append(make("img", { src: picture, alt: "What its example makes" }));
  return card;
}

/** The names that can follow this start of a line. @param {string} before */
function namesAfter(before) {
  const owner = /(\w+)::$/.exec(before)?.[1];
  if (owner) return names.filter((name) => name.owner === owner && name.kind !== "method");
  if (/[^.]\.$/.test(before)) return names.filter(({ kind }) => kind === "method");
  return names.filter((name) => name.owner === null || name.owner === "Mode");
}

/** @type {import("@codemirror/autocomplete").CompletionSource} */
export function complete(context) {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/\w*/);
  if (!word || /^\d/.test(word.text) || /Comment|String|Char/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
  const before = state.sliceDoc(state.doc.lineAt(pos).from, word.from);
  if (!explicit && (/\b(let|fn|mut|const|struct|enum) $/.test(before) || (word.text.length < 2 && !before.endsWith("::")))) return null;
  const known = namesAfter(before);
  const options = known.map((name) => ({ label: name.name, type: name.kind, detail: name.kind === "method" ? name.owner ?? "" : "", info: () => about(name) }));
  const own = new Set(before.endsWith("::") ? [] : state.doc.toString().replaceAll(/\/\/.*/g, "").match(/\b[A-Za-z_]\w+/g));
  for (const { name } of known) own.delete(name);
  // A word that is whole comes first, so that Enter does not change it.
  const ownOptions = [...own].map((label) => ({ label, type: "variable", boost: label === word.text ? -99 : -1 }));
  const isNew = state.doc.toString().split(new RegExp(`\\b${word.text}\\b`)).length <= 2;
  return { from: word.from, options: [...options, ...ownOptions.filter(({ label }) => !isNew || label !== word.text)] };
}

export const explainOnHover = hoverTooltip(({ state }, pos) => {
  const word = state.wordAt(pos);
  if (!word || /Comment|String/.test(syntaxTree(state).resolveInner(pos, 1).name)) return null;
  const text = state.sliceDoc(word.from, word.to);
  const name = namesAfter(state.sliceDoc(state.doc.lineAt(pos).from, word.from)).find((it) => it.name === text);
  const isCalled = state.sliceDoc(word.to, word.to + 1) === "(";
  if (!name || (name.signature !== "" && !isCalled)) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: about(name) }) };
});
