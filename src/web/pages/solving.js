// The verdict on a position that no table holds, as it improves.

import * as api from "./api.js";
import { Latest, byId, field } from "./dom.js";

const FIRST_SECONDS = 60;
const MOST_SECONDS = 3600;

export class Solving {
  /** @type {Analysis | undefined} The best so far. */
  analysis;
  #fen = "";
  #seconds = FIRST_SECONDS;
  #latest = new Latest();
  #isRunning = false;
  #redraw;

  /** @param {() => void} redraw Called when there is a better verdict. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** @param {string} fen The position to work on; empty for none. */
  async turnTo(fen) {
    if (fen === this.#fen) return;
    [this.#fen, this.analysis, this.#seconds] = [fen, undefined, FIRST_SECONDS];
    this.stop();
    if (fen) await this.#run();
  }

  stop() {
    this.#latest.cancel();
    this.#isRunning = false;
    this.#show();
  }

  /** Takes more time if the last was used up. What is solved is not solved again. */
  async goOn() {
    if (this.analysis?.is_final) this.#seconds = Math.min(5 * this.#seconds, MOST_SECONDS);
    await this.#run();
  }

  async #run() {
    this.#isRunning = true;
    this.#show();
    await this.#latest.run(async (signal) => {
      try {
        for await (const news of api.analyse(this.#fen, this.#seconds, signal)) {
          if (signal.aborted) return;
          if ("slices" in news) this.#show(news);
          else {
            this.analysis = news;
            this.#redraw();
          }
        }
      } finally {
        if (!signal.aborted) this.#isRunning = false;
        this.#show();
      }
    });
  }

  /** @param {SliceCount} [count] */
  #show(count) {
    const report = this.analysis?.report;
    const isProved = report !== undefined && report.at_least === report.at_most;
    byId("solving").hidden = !this.#fen || (isProved && !this.#isRunning);
    byId("stop").hidden = byId("slices").hidden = !this.#isRunning;
    byId("go-on").hidden = this.#isRunning;
    byId("go-on").textContent = this.analysis?.is_final ? "Think longer" : "Go on";
    if (count) field("slices").value = String(count.solved / count.slices);
    else field("slices").removeAttribute("value");
  }
}
