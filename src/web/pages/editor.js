// Setting up a position by hand.

import { picture } from "./board.js";
import { byId, html, reporting } from "./dom.js";
import {
  isWhitesTurn,
  menOf,
  mirrored,
  shifted,
  withColoursSwapped,
  withMen,
} from "./placement.js";

const ERASER = "erase";

/** @type {Record<string, (fen: string) => string>} */
const CHANGES = {
  "Shift ←": (fen) => shifted(fen, -1, 0),
  "Shift →": (fen) => shifted(fen, 1, 0),
  "Shift ↑": (fen) => shifted(fen, 0, -1),
  "Shift ↓": (fen) => shifted(fen, 0, 1),
  Mirror: mirrored,
  "Swap colours": withColoursSwapped,
  "Other side to move": (fen) => withMen(fen, menOf(fen), !isWhitesTurn(fen)),
  "Kings only": (fen) =>
    afresh(withMen(fen, new Map([...menOf(fen)].filter(([, man]) => "Kk".includes(man))))),
};

/** @param {string} fen Other men make another ending, which the old clock says nothing about. */
function afresh(fen) {
  return `${fen.split(" ", 4).join(" ")} 0 1`;
}

export class Editor {
  /** @type {string | undefined} The man that a tap puts down, or the eraser. */
  #tool;
  #change;

  /**
   * @param {import("./board.js").Board} board
   * @param {(edit: (fen: string) => string) => Promise<void>} change
   */
  constructor(board, change) {
    this.#change = reporting(change);
    const tools = [..."KQRBNP", ERASER, ..."kqrbnp"].map((tool) => {
      const button = html("button", {
        "data-tool": tool,
        click: () => this.pick(tool === this.#tool ? undefined : tool),
      });
      button.append(tool === ERASER ? "Erase" : picture(tool));
      if (tool !== ERASER) {
        button.addEventListener("pointerdown", (event) =>
          board.drag(event, tool, (square) => square && this.#put(square, tool)),
        );
      }
      return button;
    });
    byId("palette").append(...tools);
    byId("changes").append(
      ...Object.entries(CHANGES).map(([label, edit]) =>
        html("button", { click: () => this.#change(edit) }, label),
      ),
    );
  }

  /** @param {string | undefined} tool */
  pick(tool) {
    this.#tool = tool;
    for (const button of byId("palette").querySelectorAll("button")) {
      button.ariaPressed = String(button.dataset["tool"] === tool);
    }
  }

  /** @param {string} square */
  tap(square) {
    if (this.#tool) this.#put(square, this.#tool);
    return this.#tool !== undefined;
  }

  /** @type {(square: string, key: string) => boolean} */
  key(square, key) {
    const tool = ["Delete", "Backspace"].includes(key) ? ERASER : /^[kqrbnp]$/i.exec(key)?.[0];
    if (tool) this.#put(square, tool);
    return tool !== undefined;
  }

  /** @type {(from: string, to: string | undefined) => void} */
  move(from, to) {
    this.#edit((men) => {
      const man = men.get(from);
      men.delete(from);
      if (man && to) men.set(to, man);
    });
  }

  /** @type {(square: string, tool: string) => void} */
  #put(square, tool) {
    this.#edit((men) => {
      if (tool === ERASER || men.get(square) === tool) return men.delete(square);
      // A side has one king, so putting it down moves it.
      if ("Kk".includes(tool)) men.forEach((man, at) => man === tool && men.delete(at));
      return men.set(square, tool);
    });
  }

  /** @param {(men: import("./placement.js").Men) => unknown} edit */
  #edit(edit) {
    void this.#change((fen) => {
      const men = menOf(fen);
      const material = () => [...men.values()].sort().join();
      const before = material();
      edit(men);
      return material() === before ? withMen(fen, men) : afresh(withMen(fen, men));
    });
  }
}
