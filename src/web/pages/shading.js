// Marks the lone king's area and the right corner.

/** @type {(diagram: Diagram) => import("./board.js").Mark[]} */
export const shadingOf = ({ area, corner }) => [
  ...area.map((square) => /** @type {[string, string]} */ ([square, "area"])),
  [corner ?? "", "corner"],
];
