// The list of tables, and each one's records and zugzwangs.

import * as api from "./api.js";
import { Board } from "./board.js";
import { offerBuild } from "./building.js";
import { byId, html, reporting } from "./dom.js";
import { clockOf, isWhitesTurn } from "./placement.js";

/** @type {Record<string, string>} */
const LABELS = {
  longest_fresh: "Longest mate at clock 0",
  longest: "Longest at any clock",
  most_outcomes: "Most different values as the clock runs",
  highest_cost: "Most moves that the clock adds to a mate",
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
  const name = html("input", {
    type: "text",
    "aria-label": "Another table",
    placeholder: "Another table, such as KRPvKR",
    required: "",
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.assign(`/tables/${encodeURIComponent(name.value.trim())}`);
  };
  const more = html("form", { class: "row", submit }, name, html("button", {}, "Open"));
  return [
    html("h1", {}, "Installed tables"),
    html("p", {}, "Each with its longest mate, in moves."),
    more,
    ...cards,
  ];
}

/** @type {(fen: string, ...caption: (Node | string)[]) => HTMLElement} */
function diagramLink(fen, ...caption) {
  const diagram = html("div", { class: "board small" });
  new Board(diagram).show(fen);
  return html("a", { href: api.withFen("/", fen) }, diagram, ...caption);
}

/** @type {(side: string, records: WinnerRecords | null) => HTMLElement} */
function wins(side, records) {
  const links = Object.entries(records ?? {}).map(([name, { value, fen }]) => {
    const turn = html(
      "span",
      { class: "quiet" },
      `${isWhitesTurn(fen) ? "White" : "Black"} to move, clock ${clockOf(fen)}`,
    );
    return diagramLink(
      fen,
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

/** @param {string} material */
function zugzwangs(material) {
  const AT_A_TIME = 24;
  const [title, list] = [
    html("h2", {}, "Mutual zugzwangs"),
    html("div", { class: "records small" }),
  ];
  /** @type {string[] | undefined} */
  let fens;
  const showMore = reporting(async () => {
    more.textContent = fens ? more.textContent : "Searching";
    fens ??= await api.zugzwangs(material).finally(() => (more.textContent = "Find them"));
    const next = fens.slice(list.childElementCount, list.childElementCount + AT_A_TIME);
    list.append(
      ...next.map((fen, at) => diagramLink(fen, `Zugzwang ${list.childElementCount + at + 1}`)),
    );
    title.textContent = `Mutual zugzwangs: ${fens.length || "none"}`;
    Object.assign(more, {
      hidden: list.childElementCount === fens.length,
      textContent: "Show more",
    });
  });
  const more = html("button", { click: showMore }, "Find them");
  // A larger table takes a while.
  if (material.length <= "KRvKB".length) void showMore();
  const meaning = html(
    "p",
    { class: "quiet" },
    "Whoever is to move here would get a better result if the other had to.",
  );
  return html("div", { id: "zugzwangs", class: "card" }, title, meaning, list, html("p", {}, more));
}

/** @param {TableRecords} table */
function page(table) {
  document.title = `${table.material} · Clockmate`;
  const head = html(
    "tr",
    {},
    ...["To move", "Win", "Draw", "Loss", "Patterns"].map((text) => html("th", {}, text)),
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
    html(
      "div",
      { class: "card" },
      html("h2", {}, "All positions, at clock 0"),
      shares,
      html(
        "p",
        { class: "quiet" },
        "Two positions share a pattern if they have the same value at every clock.",
      ),
    ),
    zugzwangs(table.material),
  ];
}

async function show() {
  const name = decodeURIComponent(location.pathname.split("/")[2] ?? "");
  byId("content").replaceChildren(html("a", { href: "/tables" }, "All tables"));
  if (!name) return byId("content").replaceChildren(...list(await api.tables()));
  const { material, is_built } = await api.buildStatus(name);
  if (is_built) return byId("content").replaceChildren(...page(await api.records(material)));
  const card = html("div", { id: "build", class: "card" });
  byId("content").append(card);
  offerBuild(card, material, show);
}

await reporting(show)();
