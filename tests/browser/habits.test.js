// The pages under fingers, keys, reloads and failing requests.

import assert from "node:assert/strict";
import { GAME, PAWN, at, base, downloaded, hasFen, onPage, press, shows, square } from "./pages.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function type(page, move) {
  await page.fill("#move", move);
  await page.press("#move", "Enter");
}

/** On the screen, and under nothing. */
const isInView = (page, selector) =>
  page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const covers = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
    return covers(top + 3) && covers(bottom - 3);
  }, selector);

onPage(
  "by touch the chooser waits, and keys do nothing behind it",
  at("k7/8/7K/8/8/8/4p3/8 b"),
  async (page) => {
    await shows(page, "#verdict", "Black mates");
    await square(page, "e2").tap();
    await square(page, "e1").tap();
    await page.keyboard.press("ArrowRight");
    await page.locator("dialog").getByRole("button", { name: "black rook" }).tap();
    await hasFen(page, "k7/8/7K/8/8/8/8/4r3 w");
  },
  PHONE,
);

onPage("a failed request costs nothing, and the reply is tried again", at(PAWN), async (page) => {
  await shows(page, "#verdict", "17");
  await page.getByLabel("Play").check();
  await shows(page, "#feedback", "You have White");
  await page.route(/api\/position/, (route) => route.abort(), { times: 1 });
  await type(page, "c3");
  await shows(page, "#error code", "clockmate serve");
  await page.route(/api\/reply/, (route) => route.abort(), { times: 1 });
  await square(page, "d2").dragTo(square(page, "c3"));
  await page.waitForURL(/_w_-_-_2_2$/);
  assert.ok(await page.isHidden("#error"));
});

onPage("setting up starts at clock 0, drags under a tool, and undoes", "", async (page) => {
  await shows(page, "#turn", "clock 92");
  await page.getByLabel("Set up").check();
  await press(page, "Kings only");
  await hasFen(page, "8/8/8/8/8/k7/3K4/8 w - - 0 1");
  await page.click("[data-tool=R]");
  await square(page, "h5").click();
  await shows(page, "#verdict", "White mates");
  await square(page, "d2").dragTo(square(page, "e2"));
  await hasFen(page, "8/8/8/7R/8/k7/4K3/8");
  await press(page, "Undo");
  await hasFen(page, "8/8/8/7R/8/k7/3K4/8");
});

onPage("an impossible position leads to setting up", at("8/8/8/8/8/8/8/Kk6 w"), async (page) => {
  await press(page, "Set it right");
  await square(page, "b1").dragTo(square(page, "h8"));
  await shows(page, "#verdict", "Draw");
});

onPage(
  "the moves outlast a reload, another page, Back and a change of mode",
  at(PAWN),
  async (page) => {
    await shows(page, "#verdict", "17");
    await page.getByLabel("Play").check();
    await shows(page, "#feedback", "You have White");
    assert.ok(await page.isHidden("#ladder"));
    await type(page, "kc3");
    await page.waitForURL(/_w_-_-_2_2$/);
    const isKept = async () => {
      await shows(page, "#turn", "clock 2");
      assert.match(await downloaded(page, "#download"), /\n1\. Kc3 Ka\d/);
    };
    await page.reload();
    await isKept();
    await page.getByRole("link", { name: "Tables" }).click();
    await page.getByRole("link", { name: "Board" }).click();
    await isKept();
    await page.fill("#fen", "7k/8/6K1/8/8/8/8/R7 w");
    await page.getByLabel("Analyse").check();
    await page.waitForSelector("#ladder");
    await press(page, "Load");
    await shows(page, "#verdict", "White mates in 1");
    await page.goBack();
    await isKept();
  },
);

onPage("a game has one result, and then ends", at("k7/8/BK6/8/8/8/8/6N1 w"), async (page) => {
  await shows(page, "#verdict", "White mates");
  await page.getByLabel("Play").check();
  await shows(page, "#feedback", "You have White");
  for (const [number, move] of ["Nh3", "Ng1", "Nh3", "Ng1"].entries()) {
    await type(page, move);
    await page.waitForURL(new RegExp(`_w_-_-_${2 * number + 2}_`));
  }
  await shows(page, "#verdict", "A draw by repetition");
  await type(page, "Nf3");
  await shows(page, "#error", "no move that can be played");
  assert.match(await downloaded(page, "#download"), /Ng1 Ka8 1\/2-1\/2/);

  await page.fill("#fen", "7k/8/8/8/8/8/1p6/K7 w");
  await press(page, "Load");
  await shows(page, "#turn", "clock 0");
  await type(page, "Kxb2");
  await shows(page, "#verdict", "neither side has the men");
});

onPage("men are moved and placed by keys alone", at(PAWN), async (page) => {
  await shows(page, "#verdict", "17");
  await page.getByRole("link", { name: "Tables" }).focus();
  const keys = async (names) => {
    for (const name of names.split(" "))
      await page.keyboard.press(
        name.length > 1 || name === "Q" ? name : `Arrow${{ u: "Up", r: "Right" }[name]}`,
      );
  };
  await keys("Tab u r r Enter u Enter");
  await hasFen(page, "8/8/8/8/8/k1P5/3K4/8 b");
  await page.getByLabel("Set up").check();
  await page.locator("#editor").waitFor();
  await square(page, "c3").focus();
  await keys("r Q");
  await hasFen(page, "8/8/8/8/8/k1PQ4/3K4/8 b");
});

onPage(
  "on a phone the board and the answer are in view together",
  at(PAWN),
  async (page) => {
    await page.locator("#moves button", { hasText: "c4" }).tap();
    await shows(page, "#brief", "Draw");
    for (const selector of ["#board", "#brief"]) await isInView(page, selector);
    await page.getByLabel("Set up").tap();
    for (const selector of ["#board", "#palette"]) await isInView(page, selector);
    await page.goto(`${base}coach${at("8/8/6k1/3B4/3K4/4N3/8/8 w")}`);
    await shows(page, "#situation", "White mates");
    await press(page, "Hint");
    for (const selector of ["#board", "#hints"]) await isInView(page, selector);
  },
  PHONE,
);

onPage(
  "the clock's effect, the marks and the map are shown",
  at(PAWN.replace("0 1", "96 1")),
  async (page) => {
    await shows(page, "#explanation", "That way no longer fits");
    await shows(page, "#moves button:first-child", "only move");
    await shows(page, "#line button:first-child", "↺");
    assert.equal(await page.locator("#fresh-line button:enabled").count(), 4);
    await page.selectOption("#map", "d2");
    await shows(page, "#board [data-square=h8].drawn", "=");
    await shows(page, "#board [data-square=d2].white-wins", "22");
  },
);

onPage(
  "a review is of the newest file, outlasts a visit, and leads to a drill",
  "review",
  async (page) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(/api\/digest/, (route) => held.then(() => route.continue()), { times: 1 });
    await page.setInputFiles("#file", file("long.pgn", GAME));
    await shows(page, "#status", "Reading long.pgn");
    await page.setInputFiles("#file", file("empty.pgn", ""));
    await shows(page, "#error", "holds no game");
    release();
    assert.ok((await page.isHidden("#result")) && (await page.isHidden("#working")));

    await page.setInputFiles("#file", file("game.pgn", GAME));
    await press(page, "Review");
    await shows(page, "#caption", "107.Bc4");
    await page.getByRole("link", { name: "Drill this" }).click();
    await shows(page, "#situation", "White mates in 15 at clock 69");
    await page.getByRole("link", { name: "Review" }).click();
    await shows(page, "#caption", "107.Bc4");
  },
);

onPage("ten thousand games are summed up, filtered and opened", "review", async (page) => {
  const games = "1. e4 e5 *\n\n".repeat(9_999) + GAME.replace("Girya", "=Girya");
  await page.setInputFiles("#file", file("many.pgn", games));
  await shows(page, "#reached", "1 of 10,000 games");
  await press(page, "Game 10000");
  await shows(page, "#caption", "107.Bc4");
  await page.fill("#player", "girya");
  await press(page, "Filter");
  await shows(page, "#sheet-moves", "none");
  assert.match(await downloaded(page, "#sheet-players h2 button"), /\n"'=Girya, Olga",1,0/);
});

onPage("a missed drill comes back, and the settings stay", `drill${at(PAWN)}`, async (page) => {
  await shows(page, "#judgement", "You have White, and must win");
  await type(page, "c4");
  await shows(page, "#judgement", "It throws the win");
  await shows(page, "#missed", "1 missed position");
  await page.fill("#material", "KRvKN");
  await page.selectOption("#goal", "draw");
  for (let drills = 0; drills < 3; drills += 1) {
    const before = page.url();
    await press(page, "Next");
    await page.waitForURL((url) => url.href !== before);
    await shows(page, "#judgement", drills < 2 ? "hold the draw" : "must win");
  }
  await hasFen(page, PAWN);
  await page.reload();
  await shows(page, "#judgement", "must win");
  assert.equal(await page.inputValue("#goal"), "draw");
});

onPage(
  "a missing table is built from the page, and used at once",
  at("7k/8/8/8/8/8/8/KQQQ4 w"),
  async (page) => {
    await shows(page, "#build", "it takes about");
    await press(page, "Build KQQQvK");
    await shows(page, "#explanation", "The win holds up to clock");
    await page.goto(`${base}tables/KRvKB`);
    await shows(page, "#zugzwangs h2", "Mutual zugzwangs: 5");
    await page.getByRole("link", { name: "Zugzwang 1" }).click();
    await shows(page, "#explanation", "It is a zugzwang");
  },
);
