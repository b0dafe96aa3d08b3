// The list of tables, and each one's records.

import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, html, reporting } from "./dom.js";
import { clockOf, isWhitesTurn } from "./placement.js";

/** @type {Record<string, string>} */
const LABELS = {
  longest_fresh: "Longest mate at clock 0",
  longest: "Longest at any clock",
  most_outcomes: "Most outcomes",
  highest_cost: "Highest cost of the clock",
};

/** @param {TableEntry[]} tables */
function list(tables) {
  const link = (/** @type {TableEntry} */ { material, longest, sound }) => {
    const note = longest === null ? "drawn" : `up to ${longest}`;
    return html(
      "a",
      { href: `/tables/${material}` },
      html("b", {}, material),
      html("span", { class: "quiet" }, sound ? note : "damaged"),
    );
  };
  const cards = [...new Set(tables.map((table) => table.men))].map((men) => {
    const links = tables.filter((table) => table.men === men).map(link);
    return html(
      "div",
      { class: "card" },
      html("h2", {}, `${men} men`),
      html("div", { class: "tiles" }, ...links),
    );
  });
  const more = html(
    "p",
    {},
    "Each with its longest mate, in moves. ",
    html("code", {}, "clockmate tables build"),
    " adds more.",
  );
  return [html("h1", {}, "Installed tables"), more, ...cards];
}

/** @type {(side: string, records: WinnerRecords | null) => HTMLElement} */
function wins(side, records) {
  const links = Object.entries(records ?? {}).map(([name, { value, fen }]) => {
    const diagram = html("div", { class: "board small" });
    new Board(diagram).show(fen);
    const turn = html(
      "span",
      { class: "quiet" },
      `${isWhitesTurn(fen) ? "White" : "Black"} to move, clock ${clockOf(fen)}`,
    );
    return html(
      "a",
      { href: api.withFen("/", fen) },
      diagram,
      html("span", {}, `${LABELS[name] ?? name}: `, html("b", {}, String(value))),
      turn,
    );
  });
  return html(
    "div",
    { class: "card" },
    html("h2", {}, `${side} ${records ? "wins" : "never wins"}`),
    html("div", { class: "records" }, ...links),
  );
}

/** @type {(side: string, shares: Shares) => HTMLElement} */
function sharesRow(side, { wins, draws, losses, distinct_ladders }) {
  const percents = [wins, draws, losses].map(
    (count) => `${((100 * count) / (wins + draws + losses)).toFixed(2)}%`,
  );
  return html(
    "tr",
    {},
    html("th", {}, side),
    ...[...percents, distinct_ladders.toLocaleString("en")].map((text) => html("td", {}, text)),
  );
}

/** @param {TableRecords} table */
function page(table) {
  document.title = `${table.material} · Clockmate`;
  const head = html(
    "tr",
    {},
    ...["To move", "Win", "Draw", "Loss", "Ladders"].map((text) => html("th", {}, text)),
  );
  const shares = html(
    "table",
    {},
    head,
    sharesRow("White", table.white_to_move),
    sharesRow("Black", table.black_to_move),
  );
  return [
    html("h1", {}, table.material),
    wins("White", table.white),
    wins("Black", table.black),
    html("div", { class: "card" }, html("h2", {}, "All positions, at clock 0"), shares),
  ];
}

await reporting(async () => {
  const material = location.pathname.split("/")[2];
  byId("content").append(
    ...(material ? page(await api.records(material)) : list(await api.tables())),
  );
})();
