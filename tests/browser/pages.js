// What the tests of the pages share. CLOCKMATE names the executable; SCREENSHOTS, a folder for pictures.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const PAWN = "8/8/8/8/8/k7/2PK4/8 w - - 0 1";
export const GAME = readFileSync(new URL("../ushenina-girya.txt", import.meta.url), "utf8");
/** Only so that a hang fails the test. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const noTables = mkdtempSync(join(tmpdir(), "clockmate-"));
let server, browser;
export let base;

before(async () => {
  server = spawn(process.env.CLOCKMATE, ["serve", "--port", "0", "--json", "--tables", noTables]);
  base = JSON.parse((await once(createInterface(server.stdout), "line"))[0]).url;
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(noTables, { recursive: true });
});

/** A test on a fresh page, which must throw nothing and ask nobody but the server. */
export function onPage(name, address, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1200, height: 860 }, ...options });
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (note) => note.text().includes("Security Policy") && faults.push(note.text()),
    );
    page.on("request", (request) => request.url().includes(base) || faults.push(request.url()));
    await page.goto(base + address);
    await body(page).finally(() => page.close());
    assert.deepEqual(faults, []);
  });
}

/** "Mates in 1" must not be found in "mates in 16". */
export function shows(page, selector, hasText) {
  const number = typeof hasText === "string" && hasText.match(/\d+$/)?.[0];
  const whole = number ? { hasText: new RegExp(`(?<!\\d)${number}(?!\\d)`) } : {};
  return page.locator(selector, { hasText }).filter(whole).first().waitFor();
}
export const square = (page, name) => page.locator(`#board [data-square=${name}]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const hasFen = (page, start) =>
  page.waitForURL((url) => url.searchParams.get("fen")?.replaceAll("_", " ").startsWith(start));
export const at = (fen) => `?fen=${encodeURIComponent(fen)}`;

export async function downloaded(page, selector) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await file.path(), "utf8");
}
