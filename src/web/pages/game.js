// All that the board's page remembers. A change makes a new one, so a failed change loses nothing.

import { isWhitesTurn } from "./placement.js";

/** @typedef {{fen: string, uci?: string}} Stop */

/**
 * @typedef {object} Game
 * @property {Stop[]} stops The first position, and the moves made so far.
 * @property {number} at The place among them.
 * @property {"analyse" | "edit" | "play"} mode
 * @property {boolean} userIsWhite
 * @property {boolean} isFlipped
 * @property {string} mapped The square of the man whose map is shown, or nothing.
 * @property {string} feedback
 * @property {Pick<Game, "stops" | "at">[]} undo How it stood before each edit.
 */

const MOST_UNDOS = 100;

/** @type {Game} */
export const FIRST_GAME = {
  stops: [{ fen: "8/8/8/8/8/k7/2PK4/8 w - - 92 120" }],
  at: 0,
  mode: "analyse",
  userIsWhite: true,
  isFlipped: false,
  mapped: "",
  feedback: "",
  undo: [],
};

/** @type {(game: Game) => Stop} */
export const here = (game) => /** @type {Stop} */ (game.stops[game.at]);

/** @type {(game: Game) => boolean} */
export const isUsersTurn = (game) => isWhitesTurn(here(game).fen) === game.userIsWhite;

/** @type {(game: Game, fen: string) => Game} */
export const startedAt = (game, fen) => withMode({ ...game, stops: [{ fen }], at: 0 }, game.mode);

/** @type {(game: Game, mode: Game["mode"]) => Game} */
export function withMode(game, mode) {
  const userIsWhite = isWhitesTurn(here(game).fen);
  const side = userIsWhite ? "White" : "Black";
  const feedback = mode === "play" ? `You have ${side}, and Clockmate answers.` : "";
  return { ...game, mode, userIsWhite, feedback };
}

/** @type {(game: Game, fen: string) => Game} */
export function edited(game, fen) {
  const undo = [...game.undo, { stops: game.stops, at: game.at }].slice(-MOST_UNDOS);
  return { ...startedAt(game, fen), undo };
}

/** @type {(game: Game) => Game} */
export const undone = (game) => ({ ...game, ...game.undo.at(-1), undo: game.undo.slice(0, -1) });

/** @type {(game: Game, steps: Stop[]) => Game} They replace whatever came after here. */
export function played(game, steps) {
  const stops = [
    ...game.stops.slice(0, game.at + 1),
    ...steps.map(({ fen, uci = "" }) => ({ fen, uci })),
  ];
  const follow = (/** @type {string} */ square, /** @type {Stop} */ { uci }) =>
    square && uci?.startsWith(square) ? uci.slice(2, 4) : square;
  return { ...game, stops, at: stops.length - 1, mapped: steps.reduce(follow, game.mapped) };
}

/** @type {(game: Game, plies: number) => Game} */
export function stepped(game, plies) {
  const at = Math.max(0, Math.min(game.stops.length - 1, game.at + plies));
  return { ...game, at, feedback: "" };
}

/** @type {(game: Game) => boolean} Whether this position has stood for the third time. */
export function isRepetition(game) {
  const key = (/** @type {Stop} */ stop) => stop.fen.split(" ", 4).join(" ");
  return (
    game.stops.slice(0, game.at + 1).filter((stop) => key(stop) === key(here(game))).length >= 3
  );
}
