// The course: each lesson beside its program, and each exercise with a check, a hint and the solution.

import { button, element, make, reporting } from "./elements.js";
import { create, load, recall, remember } from "./work.js";

/** @typedef {import("./desk.js").Desk} Desk */

const PREFIX = "lesson-";
const [panel, chooser, toggle] = [element("#course", HTMLElement), element("#lesson", HTMLSelectElement), element("#show-course", HTMLButtonElement)];

/** @param {Lesson} lesson @param {number} index */
function isSolved({ id }, index) {
  return recall(`solved/${id}/${index}`) === true;
}

/** @param {Desk} desk @param {Lesson} lesson */
export async function openLesson(desk, lesson) {
  await desk.open(load(PREFIX + lesson.id) ?? (await create(lesson.program, PREFIX + lesson.id)));
}

/** @param {Desk} desk */
export function setUpLessons(desk) {
  const { lessons } = desk.setup;
  const current = () => lessons.find(({ id }) => PREFIX + id === desk.work.id);
  const chosen = () => lessons.find(({ id }) => id === chooser.value) ?? lessons[0];
  toggle.hidden = lessons.length === 0;
  toggle.addEventListener("click", reporting(() => (current() ? showPanel(panel.hidden !== false) : openLesson(desk, chosen()))));
  chooser.addEventListener("change", reporting(() => openLesson(desk, chosen())));
  showProgress(lessons, recall("lesson"));
  desk.addEventListener("opened", () => {
    const lesson = current();
    showPanel(lesson !== undefined);
    if (!lesson) return;
    remember("lesson", lesson.id);
    showProgress(lessons, lesson.id);
    showLesson(desk, lesson);
  });
}

/** @param {boolean} isShown */
function showPanel(isShown) {
  panel.hidden = !isShown;
  toggle.ariaExpanded = String(isShown);
}

/** @param {Lesson[]} lessons @param {string | null} chosen */
function showProgress(lessons, chosen) {
  const solved = (/** @type {Lesson} */ lesson) => lesson.exercises.filter((_, index) => isSolved(lesson, index)).length;
  const option = (/** @type {Lesson} */ it) =>
    make("option", { value: it.id, selected: it.id === chosen }, `${it.program.name}${solved(it) === it.exercises.length ? " ✓" : ""}`);
  chooser.replaceChildren(...lessons.map(option));
  const [value, max] = [lessons.reduce((sum, it) => sum + solved(it), 0), lessons.flatMap((it) => it.exercises).length];
  Object.assign(element("#progress", HTMLProgressElement), { max, value });
  element("#progress-text", HTMLElement).textContent = `${value} of ${max}`;
}

/** The server has made `html` from the course's own pages. @param {Desk} desk @param {string} html @param {string} folder */
function text(desk, html, folder = "") {
  const template = make("template", { innerHTML: html });
  const whole = (/** @type {string | null} */ path) => new URL(path ?? "", new URL(`library/docs/course/${folder}`, location.href)).href;
  for (const picture of template.content.querySelectorAll("img")) picture.src = whole(picture.getAttribute("src"));
  for (const link of template.content.querySelectorAll("a")) {
    Object.assign(link, { href: whole(link.getAttribute("href")), target: "_blank" });
    const lesson = desk.setup.lessons.find(({ id }) => link.pathname.endsWith(`/course/${id}.md`));
    if (lesson) link.addEventListener("click", (event) => (event.preventDefault(), void reporting(() => openLesson(desk, lesson))()));
  }
  return template.content;
}

/** @param {Desk} desk @param {Lesson} lesson */
function showLesson(desk, lesson) {
  const next = desk.setup.lessons[desk.setup.lessons.indexOf(lesson) + 1];
  const article = element("#lesson-text", HTMLElement);
  article.replaceChildren(
    text(desk, lesson.html),
    make("h2", {}, "Exercises"),
    ...lesson.exercises.map((_, index) => exerciseCard(desk, lesson, index)),
    next ? button(`Next: ${next.program.name}`, () => openLesson(desk, next)) : "",
  );
  article.scrollTop = 0;
}

/** @param {Exercise} exercise */
function hintOf({ new_items, changed_names }) {
  const names = changed_names.flatMap((name, index) => [index ? ", " : "", make("code", {}, name)]);
  return [
    changed_names.length > 0 ? make("p", {}, "The solution changes ", ...names, ".") : "",
    new_items.length > 0 ? make("div", {}, make("p", {}, "It adds these, and the check may use their names:"), make("pre", {}, new_items.join("\n\n"))) : "",
    new_items.length + changed_names.length === 0 ? make("p", {}, "The program stays as it is. Add a test at its end.") : "",
  ];
}

/** Whether all that its solution adds is a test. @param {Exercise} exercise */
function asksForTest({ new_items, changed_names }) {
  return new_items.length + changed_names.length === 0;
}

/** Why an exercise is not solved, or "". @param {Lesson} lesson @param {number} index @param {TestResults | undefined} results */
function complaintOf({ exercises, test_count }, index, results) {
  if (!results) return "It has to run first.";
  if (results.error !== null) return "The check does not fit your program yet. The hint has the names that it uses.";
  if (results.failed.some(([name]) => name.startsWith("exercise::"))) return "Not yet. The tests below the game say why.";
  const ownTests = results.passed - (exercises[index].check.split("#[test]").length - 1);
  const wantedTests = test_count + exercises.slice(0, index + 1).filter(asksForTest).length;
  if (asksForTest(exercises[index]) && ownTests < wantedTests) return "This one asks for a new test that passes.";
  return "";
}

/** @param {Desk} desk @param {Lesson} lesson @param {number} index */
function exerciseCard(desk, lesson, index) {
  const [exercise, verdict] = [lesson.exercises[index], make("output", {})];
  const markSolved = () => {
    [verdict.value, otherWay.hidden] = ["Solved!", true];
    card.classList.add("solved");
    remember(`solved/${lesson.id}/${index}`, true);
    showProgress(desk.setup.lessons, chooser.value);
  };
  // The check is the solution's test, and many exercises have other good answers.
  const otherWay = make("p", { hidden: true }, button("I have solved it in another way", markSolved));
  const check = async () => {
    verdict.value = "Checking…";
    const complaint = complaintOf(lesson, index, await desk.run({ check: exercise.check }));
    [verdict.value, otherWay.hidden] = [complaint, false];
    if (!complaint) markSolved();
  };
  const card = make(
    "section",
    { className: isSolved(lesson, index) ? "exercise solved" : "exercise" },
    make("h3", {}, `Exercise ${index + 1}`),
    text(desk, exercise.html),
    Object.assign(button("Check", check), { ariaLabel: `Check exercise ${index + 1}` }),
    verdict,
    otherWay,
    make("details", {}, make("summary", {}, "Hint"), ...hintOf(exercise)),
    make("details", {}, make("summary", {}, "Solution"), text(desk, exercise.solution, "solutions/")),
  );
  return card;
}
