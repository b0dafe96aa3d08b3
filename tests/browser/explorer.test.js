// Drives the explorer in Chromium.

import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { GAME, PAWN, at, base, downloaded, hasFen, onPage, press, shows, square } from "./pages.js";

onPage("the slider changes the verdict, the moves and the address", at(PAWN), async (page) => {
  await shows(page, "#verdict", "White mates in 17");
  await shows(page, "#moves button:first-child", /^Kc3/);
  await page.fill("#clock", "96");
  await shows(page, "#verdict", "White mates in 22");
  await shows(page, "#moves button:first-child", /^c3/);
  assert.equal((await page.getAttribute("#plot .mate", "d")).match(/H/g).length, 4);
  await hasFen(page, "8/8/8/8/8/k7/2PK4/8 w - - 96");
  await page.reload();
  await shows(page, "#verdict", "White mates in 22");
  assert.match(await downloaded(page, "#download"), /1\. c3 [^]*# 1-0/);
});

onPage("men are dragged and tapped, and the keys step", at(PAWN), async (page) => {
  await shows(page, "#verdict", "17");
  await square(page, "c2").dragTo(square(page, "c4"));
  await shows(page, "#verdict", "Draw");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#verdict", "17");
  await square(page, "d2").click();
  await square(page, "c3").click();
  await shows(page, "#verdict", "16");
  await page.keyboard.press("End");
  await shows(page, "#verdict", "Black is checkmated");
  await page.keyboard.press("Home");
  await shows(page, "#verdict", "17");
  await page.keyboard.press("f");
  await page.locator("#board > [data-square=h1]:first-child").waitFor();
});

onPage("a pawn becomes what the user picks", at("8/2P5/k7/2K5/8/8/8/8 w"), async (page) => {
  await shows(page, "#verdict", "White mates");
  await square(page, "c7").dragTo(square(page, "c8"));
  await page.locator("dialog").getByRole("button", { name: "white rook" }).click();
  await hasFen(page, "2R5/8/k7/2K5/8/8/8/8 b");
});

onPage("a position is set up, shifted and pasted", at(PAWN), async (page) => {
  await page.getByLabel("Set up").check();
  await page.locator("[data-tool=r]").dragTo(square(page, "g7"));
  await hasFen(page, "8/6r1/8/8/8/k7/2PK4/8");
  await press(page, "Shift →");
  await hasFen(page, "8/7r/8/8/8/1k6/3PK3/8");
  await press(page, "Shift →");
  await shows(page, "#error", "h7 would leave the board");
  await press(page, "Swap colours");
  await hasFen(page, "8/3pk3/1K6/8/8/8/7R/8 b");
  await square(page, "b6").dragTo(page.locator("#verdict"));
  await shows(page, "#explanation", "a king is missing");

  await page.fill("#fen", "https://lichess.org/analysis/7k/8/5K2/8/8/1r6/6R1/2Q5_b");
  await press(page, "Load");
  await shows(page, "#build", "The table KQRvKR is not installed");
  await page.fill("#fen", "<b>8/8");
  await press(page, "Load");
  await shows(page, "#error", "eight ranks");
});

onPage("the tables answer, and a move can be taken back", at(PAWN), async (page) => {
  await shows(page, "#verdict", "17");
  await page.getByLabel("Play").check();
  await shows(page, "#feedback", "You have White");
  await square(page, "c2").dragTo(square(page, "c3"));
  await shows(page, "#feedback", "1.c3: 5 moves slower");
  await page.waitForURL(/_w_-_-_1_2$/);
  await shows(page, "#verdict", "White mates in 21");
  await press(page, "Back");
  await shows(page, "#verdict", "White mates in 17");
});

onPage(
  "an ending in no table is solved, and stepped through",
  at("8/8/3Kp3/4P3/6p1/5k2/8/8 b"),
  async (page) => {
    await shows(page, "#verdict", "Black wins");
    await shows(page, "#explanation", "Proved on the spot");
    await shows(page, "#moves button:first-child", /win$/);
    await page.keyboard.press("ArrowRight");
    await shows(page, "#turn", "White to move");
    await shows(page, "#verdict", "Black wins");
  },
);

onPage(
  "work on the first position can be stopped, and it can be played",
  at("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"),
  async (page) => {
    await shows(page, "#explanation", "The search estimates");
    await press(page, "Stop");
    await shows(page, "#go-on", "Go on");
    await shows(page, "#verdict", "Not decided");
    await page.getByLabel("Play").check();
    await shows(page, "#feedback", "You have White");
    await square(page, "e2").dragTo(square(page, "e4"));
    await page.waitForURL(/_w_.*_2$/);
  },
);

onPage("a review opens at the blunder, and keeps names as text", "review", async (page) => {
  await page.fill("#pgn", `${GAME.replace("Anna", "<img src=x>")}\n1. e4 e4 *`);
  await press(page, "Review");
  await shows(page, "#caption", /107.Bc4: throws the win.*Rule 4/);
  assert.match(await page.textContent("#games"), /Ushenina, <img src=x>/);
  assert.equal(await page.locator("#clock-plot .blunder").count(), 1);
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#caption", "106...Kg3");
  assert.match(await downloaded(page, "#annotated"), /107\. Bc4\s\$4/);
  await page.selectOption("#games", "1");
  await shows(page, "#summary", "1...e4 is illegal");
  assert.match(await downloaded(page, "#annotated"), /\n1\. e4 e4 \*/);
});

onPage("a packed file is read in the encoding that is chosen", "review", async (page) => {
  const buffer = gzipSync(Buffer.from(GAME.replace("Anna", "\xc0\xed\xed\xe0"), "latin1"));
  await page.setInputFiles("#file", { name: "a.pgn.gz", mimeType: "application/gzip", buffer });
  await shows(page, "#games", "Àííà");
  await page.selectOption("#encoding", "windows-1251");
  await shows(page, "#games", "Анна");
  assert.match(await downloaded(page, "#annotated"), /Ushenina, Анна/);
});

onPage("a table's record leads to the board", "tables", async (page) => {
  await page.getByRole("link", { name: "KBNvK " }).click();
  await page.getByRole("link", { name: "Longest mate at clock 0: 33" }).click();
  await shows(page, "#verdict", "White mates in 33");
});

onPage(
  "the coach shades, hints and judges",
  `coach${at("6k1/8/6KB/5N2/8/8/8/8 w")}`,
  async (page) => {
    await shows(page, "#situation", "White mates in 2");
    assert.equal(await page.locator("#board .area").count(), 2);
    assert.equal(await page.getAttribute("#board .corner", "data-square"), "h8");
    for (const hint of ["Rule 1", "the knight on f5", "Play Ne7+"]) {
      await press(page, "Hint");
      await shows(page, "#hints", hint);
    }
    await square(page, "f5").dragTo(square(page, "g7"));
    await shows(page, "#judgement", "does not serve the goal");
    await page.reload();
    await shows(page, "#judgement", "does not serve the goal");
    await press(page, "Take back");
    await shows(page, "#situation", "White mates in 2");
    await square(page, "f5").dragTo(square(page, "e7"));
    await shows(page, "#judgement", "Black plays 1...Kh8");
    await square(page, "h6").dragTo(square(page, "g7"));
    await shows(page, "#situation", "Checkmate");
    await press(page, "New");
    await shows(page, "#situation", /mates in (1[1-9]|20) at clock 0/);
  },
);

onPage("a lesson's line is played through, and then tried", "lessons", async (page) => {
  const lesson = page.locator(".card", { hasText: "Rule 1:" });
  await lesson.getByRole("button", { name: "#" }).click();
  assert.equal(await lesson.locator(".area").count(), 1);
  assert.equal(await page.locator(".card", { hasText: /^Rule \d+:/ }).count(), 11);
  await lesson.getByRole("link", { name: "Try" }).click();
  await shows(page, "#situation", "White mates in 3");
});

for (const colorScheme of ["light", "dark"]) {
  for (const [device, viewport] of Object.entries({
    phone: { width: 360, height: 740 },
    desktop: { width: 1200, height: 860 },
  })) {
    const fits = async (page, name, selector) => {
      await page.locator(selector).first().waitFor();
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        viewport.width,
        name,
      );
      const brokenWords = await page.locator("a, button").evaluateAll((controls) =>
        controls
          .filter((control) => /^\w+$/.test(control.textContent) && !control.firstElementChild)
          .filter((control) => {
            const range = document.createRange();
            range.selectNodeContents(control);
            return range.getClientRects().length > 1;
          })
          .map((control) => control.textContent),
      );
      assert.deepEqual(brokenWords, [], name);
      if (!process.env.SCREENSHOTS) return;
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${device}-${colorScheme}.png`),
        fullPage: true,
      });
    };
    const visitAll = async (page) => {
      await fits(page, "explorer", "#moves button");
      await page.getByLabel("Set up").check();
      await fits(page, "editor", "#palette");
      await page.goto(`${base}review`);
      await page.setInputFiles("#file", {
        name: "game.pgn",
        mimeType: "text/plain",
        buffer: Buffer.from(`${GAME}\n${GAME}`),
      });
      await fits(page, "review", "#moves button");
      await page.goto(`${base}coach${at("8/8/6k1/3B4/3K4/4N3/8/8 w - - 45 1")}`);
      await press(page, "Hint");
      await fits(page, "coach", "#hints");
      await page.goto(`${base}drill${at(PAWN)}`);
      await press(page, "Hint");
      await fits(page, "drill", "#hints");
      await page.goto(`${base}lessons`);
      await fits(page, "lessons", ".card");
      await page.goto(`${base}tables/KQvKR`);
      await fits(page, "records", ".records a");
      await page.goto(`${base}tables/KRvKB`);
      await fits(page, "zugzwangs", "#zugzwangs a");
    };
    onPage(`every page fits a ${device}, ${colorScheme}`, "", visitAll, { colorScheme, viewport });
  }
}
