// Asks the server.

/** @typedef {AbortSignal | null} Signal */

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
async function request(path, options = {}) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("Clockmate does not answer. Is `clockmate serve` still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(sentence(refusal.error));
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

/**
 * An address that holds a position, and stays readable.
 * @param {string} path
 * @param {string} fen
 */
export function withFen(path, fen) {
  return `${path}?fen=${encodeURIComponent(fen).replaceAll("%2F", "/").replaceAll("%20", "_")}`;
}

/** @type {(path: string, signal?: Signal) => Promise<any>} */
const get = async (path, signal = null) => (await request(path, { signal })).json();

/** @type {(path: string, body?: BodyInit, signal?: Signal) => Promise<Response>} */
const post = (path, body = "", signal = null) => request(path, { method: "POST", body, signal });

/** @type {(path: string, upload: Upload, more?: Record<string, string>, signal?: Signal) => Promise<Response>} */
const send = (path, { bytes, ...about }, more = {}, signal = null) =>
  post(`${path}?${new URLSearchParams({ ...about, ...more })}`, bytes, signal);

/**
 * Each line of an answer that comes bit by bit.
 * @param {Response} response
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", read; (read = await reader?.read()) && !read.done;) {
    const lines = (text + read.value).split("\n");
    text = lines.pop() ?? "";
    for (const line of lines.map((line) => JSON.parse(line))) {
      if (line.error) throw new Error(sentence(line.error));
      yield line;
    }
  }
}

/** @type {(fen: string, signal?: Signal) => Promise<View>} */
export const view = (fen, signal) => get(withFen("/api/position", fen), signal);

/** @type {(fen: string, square: string, signal: Signal) => Promise<ValueMap | null>} */
export const map = (fen, square, signal) =>
  get(`${withFen("/api/map", fen)}&square=${square}`, signal);

/** @type {(fen: string) => Promise<Step | null>} */
export const reply = async (fen) => (await post(withFen("/api/reply", fen))).json();

/** @type {(fen: string, moves: string[]) => Promise<Blob>} */
export const game = async (fen, moves) =>
  (await post(withFen("/api/game.pgn", fen), moves.join())).blob();

/** @type {(fen: string, seconds: number, signal: Signal) => AsyncGenerator<Analysis | SliceCount>} */
export async function* analyse(fen, seconds, signal) {
  yield* linesOf(await post(`${withFen("/api/analyse", fen)}&seconds=${seconds}`, "", signal));
}

/** @type {(upload: Upload, filter: Record<string, string>, signal: Signal) => AsyncGenerator<Collection | {read: number}>} */
export async function* digest(upload, filter, signal) {
  yield* linesOf(await send("/api/digest", upload, filter, signal));
}

/** @type {(upload: Upload, filter: Record<string, string>, topic: string) => Promise<Blob>} */
export const csv = async (upload, filter, topic) =>
  (await send("/api/digest.csv", upload, { ...filter, topic })).blob();

/** @type {(game: string, signal: Signal) => Promise<GameReview>} */
export const review = async (game, signal) =>
  (await (await post("/api/review", game, signal)).json())[0];

/** @type {(fen: string, uci: string, signal: Signal) => Promise<string | null>} */
export const advice = (fen, uci, signal) =>
  get(`${withFen("/api/advice", fen)}&uci=${uci}`, signal);

/** @type {(upload: Upload) => Promise<Blob>} */
export const annotated = async (upload) => (await send("/api/review.pgn", upload)).blob();

/** @type {() => Promise<TableEntry[]>} */
export const tables = () => get("/api/tables");

/** @type {(material: string) => Promise<TableRecords>} */
export const records = (material) => get(`/api/tables/${material}`);

/** @type {(material: string) => Promise<string[]>} */
export const zugzwangs = async (material) => (await post(`/api/zugzwangs/${material}`)).json();

/** @type {(material: string) => Promise<BuildStatus>} */
export const buildStatus = (material) => get(`/api/build/${encodeURIComponent(material)}`);

/** @param {string} material */
export const build = (material) => post(`/api/build/${material}`);

export const cancelBuild = () => request("/api/build", { method: "DELETE" });

/** @type {(query: URLSearchParams, signal: Signal) => Promise<Practice>} */
export const practice = (query, signal) => get(`/api/coach?${query}`, signal);

/** @type {(asked: object, signal: Signal) => Promise<Practice & {deck: unknown[]}>} */
export async function drill(asked, signal) {
  const body = new Blob([JSON.stringify(asked)], { type: "application/json" });
  return (await post("/api/drill", body, signal)).json();
}

/** @type {() => Promise<Textbook>} */
export const lessons = () => get("/api/lessons");

/** @type {() => Promise<Topic[]>} */
export const topics = () => get("/api/topics");
