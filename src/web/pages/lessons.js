// The lessons on the common endings, and the textbook of the bishop and knight mate.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { byId, html, reporting } from "./dom.js";
import { menOf } from "./placement.js";
import { shadingOf } from "./shading.js";

/** @type {(lesson: Lesson, title: string, practice: string) => HTMLElement} */
function card(lesson, title, practice) {
  const element = html("div", { class: "board" });
  const board = new Board(element);
  /** @type {(label: (Node | string)[], diagram: Diagram, uci?: string) => HTMLButtonElement} */
  const stop = (label, diagram, uci) => {
    const click = () => {
      board.show(diagram.fen, [...shadingOf(diagram), ...marksOf(uci, "last")]);
      stops.forEach((other) => (other.ariaCurrent = String(other === button)));
    };
    const button = html("button", { click }, ...label);
    return button;
  };
  const stops = [
    stop(["Start"], lesson.diagram),
    ...lesson.line.map((step) => {
      const number = html(
        "span",
        { class: "quiet" },
        step.number.endsWith("...") ? "" : step.number,
      );
      return stop([number, step.san + (step.only ? "!" : "")], step.diagram, step.uci);
    }),
  ];
  stops[0]?.click();
  const practise = html("a", { href: practice }, "Try");
  return html(
    "div",
    { class: "card" },
    html("h2", {}, title, practise),
    element,
    html("p", { class: "line" }, ...stops),
    html("p", {}, lesson.idea),
  );
}

/** @type {(id: string, title: string, idea: string) => HTMLElement} */
const heading = (id, title, idea) =>
  html("div", { id }, html("h1", {}, title), html("p", {}, idea));

/** @param {HTMLElement[]} cards */
const deck = (cards) => html("div", { class: "lesson-cards" }, ...cards);

await reporting(async () => {
  const [topics, { introduction, phases }, tables] = await Promise.all([
    api.topics(),
    api.lessons(),
    api.tables(),
  ]);
  const mate = { name: "bishop-knight", title: "The bishop and knight mate" };
  // A drill needs the table, and the board can play without.
  const canDrill = (/** @type {string} */ fen) =>
    menOf(fen).size <= 4 || tables.some((table) => table.material === "KRPvKR");
  const example = (/** @type {Topic["examples"][0]} */ lesson) =>
    card(lesson, lesson.title, api.withFen(canDrill(lesson.drill) ? "/drill" : "/", lesson.drill));
  const rule = (/** @type {Lesson & {rule: number}} */ lesson) =>
    card(lesson, `Rule ${lesson.rule}: ${lesson.title}`, api.withFen("/coach", lesson.diagram.fen));
  byId("content").append(
    html(
      "p",
      { class: "legend" },
      ...[...topics, mate].map(({ name, title }) => html("a", { href: `#${name}` }, title)),
    ),
    html("p", { class: "quiet" }, "In the lines, ! marks a move that alone keeps the result."),
    ...topics.flatMap((topic) => [
      heading(topic.name, topic.title, topic.idea),
      deck(topic.examples.map(example)),
    ]),
    heading(
      mate.name,
      mate.title,
      `${introduction} The lone king's area is shaded, and the right corner framed.`,
    ),
    ...phases.flatMap((phase, at) => [
      html("div", {}, html("h2", {}, `Phase ${at + 1}: ${phase.title}`), html("p", {}, phase.idea)),
      deck(phase.lessons.map(rule)),
    ]),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
})();
