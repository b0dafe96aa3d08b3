// A game against the tables under a tutor: what the coach's page and the drills' have in common.

import { withFen } from "./api.js";
import { Board, marksOf } from "./board.js";
import { Latest, byId, field, onClicks, onKeys, onSubmit, reporting, reveal, say } from "./dom.js";
import { thisTab } from "./keeping.js";
import { shadingOf } from "./shading.js";

/**
 * @callback Ask
 * @param {string | undefined} fen With none, a new position.
 * @param {string[]} moves The student's own.
 * @param {{isNew: boolean, signal: AbortSignal}} how `isNew` if the last has just been played.
 * @returns {Promise<Practice>}
 */

/**
 * Runs the page, and returns a way to ask again about the same game.
 * @param {string} page
 * @param {string[]} settings The ids of the fields that are kept.
 * @param {Ask} ask
 */
export async function runBout(page, settings, ask) {
  const [board, latest] = [new Board(byId("board")), new Latest()];
  /** @type {{practice: Practice, moves: string[], hints: number} | undefined} */
  let shown;

  /** @type {(fen: string | undefined, moves: string[], isNew?: boolean) => Promise<void>} */
  async function go(fen, moves, isNew = false) {
    const practice = await latest
      .run((signal) => ask(fen, moves, { isNew, signal }))
      .catch((error) => {
        draw();
        throw error;
      });
    if (!practice) return;
    const isOther = shown !== undefined && practice.start !== shown.practice.start;
    if (isOther || !shown) board.isFlipped = !practice.white;
    shown = { practice, moves, hints: 0 };
    const address =
      withFen(`/${page}`, practice.start) + (moves.length ? `&moves=${moves.join()}` : "");
    const isElsewhere = isOther && !location.href.endsWith(address);
    history[isElsewhere ? "pushState" : "replaceState"](null, "", address);
    thisTab.set(page, location.search);
    draw();
    if (isNew || isOther) reveal("judgement");
  }

  function draw() {
    if (!shown) return;
    const { practice, moves, hints } = shown;
    const { diagram, answer, advised, white } = practice;
    const hinted = marksOf(advised ?? undefined, "hint").slice(0, Math.max(0, hints - 1));
    board.show(
      diagram.fen,
      [...shadingOf(diagram), ...marksOf(answer?.uci, "last"), ...hinted],
      practice.legal,
    );
    const reply = answer
      ? ` ${white ? "Black" : "White"} plays ${answer.number}${answer.san}.`
      : "";
    say("judgement", (practice.judgement ?? practice.task) + reply);
    say("situation", practice.situation);
    say("warning", practice.warning ?? "");
    say("hints", practice.hints?.slice(0, hints).join(" ") ?? "");
    field("hint").disabled = hints >= (practice.hints?.length ?? 0);
    field("back").disabled = moves.length === 0;
    field("fen").value = practice.start;
  }

  function hint() {
    if (shown) shown.hints += 1;
    draw();
    reveal("hints");
  }

  /** @param {Step | undefined} step */
  async function play(step) {
    if (!step || !shown) return;
    board.show(step.fen, marksOf(step.uci, "last"));
    await go(shown.practice.start, [...shown.moves, step.uci], true);
  }

  const again = (undone = 0) =>
    shown && go(shown.practice.start, shown.moves.slice(0, shown.moves.length - undone));
  const restore = reporting(async () => {
    const asked = new URLSearchParams(location.search || thisTab.get(page));
    await go(asked.get("fen") ?? undefined, asked.get("moves")?.split(",") ?? []).finally(
      () => shown ?? go(undefined, []),
    );
  });

  for (const id of settings) {
    field(id).value = thisTab.get(`${page} ${id}`) ?? field(id).value;
    field(id).addEventListener("change", () => thisTab.set(`${page} ${id}`, field(id).value));
  }
  board.onDrop = reporting(
    async (/** @type {string} */ from, /** @type {string | undefined} */ to) =>
      play(await board.stepBetween(from, to)),
  );
  const takeBack = () => shown?.moves.length && again(1);
  onClicks({ hint, back: takeBack, flip: () => board.flip(), new: () => go(undefined, []) });
  onKeys({ h: hint, ArrowLeft: takeBack, f: () => board.flip(), n: () => go(undefined, []) });
  onSubmit("fen-form", () => go(field("fen").value, []));
  onSubmit("typing", () => play(board.takeTyped(field("move"))));
  addEventListener("popstate", restore);
  await restore();
  return () => again();
}
