// A reviewed game's clock and distance to mate, move by move.

import { byId } from "./dom.js";
import { LIMIT } from "./panels.js";
import { Plot } from "./plot.js";

/** @type {(moves: JudgedMove[], current: number, select: (at: number) => void) => void} */
export function drawPlots(moves, current, select) {
  /** @param {(move: JudgedMove) => number | null} figure */
  const series = (figure) =>
    moves.flatMap((move, at) => {
      const value = figure(move);
      return value === null ? [] : [{ from: at, to: at, value }];
    });
  const clock = series((move) => move.clock);
  const needed = series((move) => (move.spare === null ? null : LIMIT - move.spare));
  const mates = series((move) => move.before.mate_in);
  const values = (/** @type {{value: number}[]} */ runs) => runs.map((run) => run.value);

  const clocks = new Plot(
    byId("clock-plot"),
    "The clock, move by move",
    moves.length,
    [0, LIMIT, ...values(clock), ...values(needed)],
    select,
  );
  clocks.steps([{ from: 0, to: moves.length - 1, value: LIMIT }], "limit");
  clocks.steps(clock, "clock");
  clocks.steps(needed, "needed");
  const lengths = new Plot(
    byId("mate-plot"),
    "Moves to mate, move by move",
    moves.length,
    values(mates),
    select,
  );
  lengths.steps(mates, "mate");
  const tickEvery = 2 * Math.ceil(moves.length / 16);
  for (const [plot, runs] of /** @type {const} */ ([
    [clocks, needed],
    [lengths, mates],
  ])) {
    plot.cursor(current);
    moves.forEach((move, at) => at % tickEvery === 0 && plot.tick(at, String(move.number)));
    runs.forEach(
      (run) => moves[run.from]?.moves_lost === null && plot.dot(run.from, run.value, "blunder"),
    );
  }
}
