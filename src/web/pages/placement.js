// The men of a FEN, and changes to it that need no rules of chess.

/** @typedef {Map<string, string>} Men A FEN's letters, by square. */

/** From a8 to h1, as a FEN lists them. */
export const SQUARES = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => file + rank),
);

/** @type {(fen: string) => Men} */
export function menOf(fen) {
  const cells = fen.replace(/ .*|\//g, "").replace(/\d/g, (run) => ".".repeat(Number(run)));
  return new Map(
    SQUARES.flatMap((square, at) => (cells.charAt(at) === "." ? [] : [[square, cells.charAt(at)]])),
  );
}

/** @type {(fen: string) => boolean} */
export const isWhitesTurn = (fen) => fen.split(" ")[1] === "w";

/** @type {(fen: string) => number} */
export const clockOf = (fen) => Number(fen.split(" ")[4]);

/** @type {(fen: string, clock: number) => string} */
export const withClock = (fen, clock) => fen.split(" ").with(4, String(clock)).join(" ");

/** @type {(fen: string, men: Men, whitesTurn?: boolean) => string} */
export function withMen(fen, men, whitesTurn = isWhitesTurn(fen)) {
  const cells = SQUARES.map((square) => men.get(square) ?? ".").join("");
  const board = cells.replace(/.{8}(?!$)/g, "$&/").replace(/\.+/g, (run) => String(run.length));
  return [board, whitesTurn ? "w" : "b", "-", "-", ...fen.split(" ").slice(4)].join(" ");
}

/** @type {(fen: string, to: (file: number, row: number) => [number, number]) => Men} */
function moved(fen, to) {
  const move = (/** @type {[string, string]} */ [square, man]) => {
    const at = SQUARES.indexOf(square);
    const [file, row] = to(at % 8, Math.floor(at / 8));
    const target = file >= 0 && file < 8 ? SQUARES[8 * row + file] : undefined;
    if (!target) throw new Error(`The man on ${square} would leave the board.`);
    return /** @type {const} */ ([target, man]);
  };
  return new Map([...menOf(fen)].map(move));
}

/** @type {(fen: string, right: number, down: number) => string} */
export const shifted = (fen, right, down) =>
  withMen(
    fen,
    moved(fen, (file, row) => [file + right, row + down]),
  );

/** @type {(fen: string) => string} */
export const mirrored = (fen) =>
  withMen(
    fen,
    moved(fen, (file, row) => [7 - file, row]),
  );

/** @type {(fen: string) => string} */
export function withColoursSwapped(fen) {
  const men = moved(fen, (file, row) => [file, 7 - row]);
  men.forEach((man, square) =>
    men.set(square, isWhite(man) ? man.toLowerCase() : man.toUpperCase()),
  );
  return withMen(fen, men, !isWhitesTurn(fen));
}

/** @type {(man: string) => boolean} */
export const isWhite = (man) => man === man.toUpperCase();
