// Practising the bishop and knight mate.

import * as api from "./api.js";
import { Board, marksOf } from "./board.js";
import { byId, field, onClicks, onKeys, onSubmit, reporting, say } from "./dom.js";
import { shadingOf } from "./shading.js";

const board = new Board(byId("board"));
/** @type {Practice | undefined} */
let practice;
/** @type {string[]} The student's own. */
let moves = [];
let hintsGiven = 0;
/** Counts the requests, so that a late answer to an old one is dropped. */
let requests = 0;

/**
 * @param {string | null | undefined} fen With none, a random position.
 * @param {string[]} played
 */
async function go(fen, played) {
  const query = new URLSearchParams({ level: field("level").value, moves: played.join() });
  query.set(fen ? "fen" : "difficulty", fen || field("difficulty").value);
  const request = ++requests;
  const answer = await api.practice(query);
  if (request !== requests) return;
  if (answer.start !== practice?.start) board.isFlipped = !answer.white;
  [practice, moves, hintsGiven] = [answer, played, 0];
  const address = api.withFen("/coach", answer.start);
  history.replaceState(null, "", played.length ? `${address}&moves=${played.join()}` : address);
  draw();
}

function draw() {
  if (!practice) return;
  const { diagram, answer, hints, advised, white } = practice;
  const hinted = marksOf(advised ?? undefined, "hint").slice(0, Math.max(0, hintsGiven - 1));
  board.show(
    diagram.fen,
    [...shadingOf(diagram), ...marksOf(answer?.uci, "last"), ...hinted],
    practice.legal,
  );
  const [student, defender] = white ? ["White", "Black"] : ["Black", "White"];
  const reply = answer ? ` ${defender} plays ${answer.number}${answer.san}.` : "";
  say("judgement", (practice.judgement ?? `You have ${student}.`) + reply);
  say("situation", practice.situation);
  say("warning", practice.warning ?? "");
  say("hints", hints?.slice(0, hintsGiven).join(" ") ?? "");
  field("hint").disabled = hintsGiven >= (hints?.length ?? 0);
  field("back").disabled = moves.length === 0;
  field("fen").value = practice.start;
}

function hint() {
  hintsGiven += 1;
  draw();
}

const takeBack = () => go(practice?.start, moves.slice(0, -1));

/** @type {Board["onDrop"]} */
board.onDrop = reporting(
  async (/** @type {string} */ from, /** @type {string | undefined} */ to) => {
    const step = await board.stepBetween(from, to);
    if (!step) return;
    board.show(step.fen, marksOf(step.uci, "last"));
    await go(practice?.start, [...moves, step.uci]).finally(draw);
  },
);
onClicks({ hint, back: takeBack, flip: () => board.flip(), new: () => go(null, []) });
onKeys({ h: hint, ArrowLeft: takeBack, f: () => board.flip() });
onSubmit("fen-form", () => go(field("fen").value, []));
byId("level").addEventListener(
  "change",
  reporting(() => go(practice?.start, moves)),
);

await reporting(async () => {
  const asked = new URLSearchParams(location.search);
  await go(asked.get("fen"), asked.get("moves")?.split(",") ?? []).finally(
    () => practice ?? go(null, []),
  );
})();
