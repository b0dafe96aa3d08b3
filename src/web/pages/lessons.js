// The textbook of the bishop and knight mate.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { byId, html, reporting } from "./dom.js";
import { shadingOf } from "./shading.js";

/** @param {Lesson} lesson */
function card(lesson) {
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
      return stop([number, step.san], step.diagram, step.uci);
    }),
  ];
  stops[0]?.click();
  const practise = html("a", { href: api.withFen("/coach", lesson.diagram.fen) }, "Try");
  return html(
    "div",
    { class: "card" },
    html("h2", {}, `Rule ${lesson.rule}: ${lesson.title}`, practise),
    element,
    html("p", { class: "line" }, ...stops),
    html("p", {}, lesson.idea),
  );
}

await reporting(async () => {
  const { introduction, phases } = await api.lessons();
  byId("content").append(
    html("h1", {}, "The bishop and knight mate"),
    html("p", {}, `${introduction} The lone king's area is shaded, and the right corner framed.`),
    ...phases.flatMap((phase, at) => [
      html("div", {}, html("h2", {}, `Phase ${at + 1}: ${phase.title}`), html("p", {}, phase.idea)),
      html("div", { class: "lesson-cards" }, ...phase.lessons.map(card)),
    ]),
  );
})();
