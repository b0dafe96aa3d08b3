// A file of games at a glance.

import { byId, html } from "./dom.js";

/** @type {Record<string, string>} */
const KINDS = {
  "thrown-win": "threw a win",
  clock: "lost to the clock",
  "thrown-draw": "threw a draw",
};

/**
 * @param {Collection} collection
 * @param {(game: number, fen: string) => unknown} open Shows a position of a game, counted from 0.
 * @param {(topic: string) => unknown} download
 */
export function showCollection({ games, in_tables, sheets }, open, download) {
  const count = (/** @type {number} */ number) => number.toLocaleString("en");
  const skipped = games.filter((game) => game.problem).length;
  byId("reached").textContent =
    `${count(in_tables)} of ${count(games.length)} games reached the tables.` +
    (skipped ? ` ${count(skipped)} could not be read.` : "");

  const section = (/** @type {Sheet} */ { name, title, columns, rows, count: all }) => {
    const fen = columns.indexOf("fen");
    const cells = (/** @type {(string | number)[]} */ row) =>
      row.flatMap((value, at) => {
        if (at === fen) return [];
        const click = () => open(Number(value) - 1, String(row[fen]));
        const text = columns[at] === "kind" ? (KINDS[value] ?? "") : String(value);
        const content =
          columns[at] === "game"
            ? html("button", { click, "aria-label": `Game ${text}` }, text)
            : text;
        return [html("td", { class: typeof value }, content)];
      });
    const head = columns.flatMap((column, at) =>
      at === fen ? [] : [html("th", { class: typeof rows[0]?.[at] }, column.replaceAll("_", " "))],
    );
    const table = html(
      "table",
      {},
      html("tr", {}, ...head),
      ...rows.map((row) => html("tr", {}, ...cells(row))),
    );
    const listed = rows.length < all ? `${rows.length} of ${count(all)}` : count(all);
    return html(
      "section",
      { id: `sheet-${name}` },
      html(
        "h2",
        {},
        `${title}: ${all ? listed : "none"}`,
        ...(all
          ? [
              html(
                "button",
                { click: () => download(name), "aria-label": `${title} as CSV` },
                "CSV",
              ),
            ]
          : []),
      ),
      ...(all ? [html("div", { class: "sheet", tabindex: 0 }, table)] : []),
    );
  };
  byId("sheets").replaceChildren(...sheets.map(section));
}
