// Asks the server.

/**
 * @param {string} path
 * @param {BodyInit} [body] To be posted.
 */
async function request(path, body) {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body }).catch(
    () => {
      throw new Error("Clockmate does not answer. Is `clockmate serve` still running?");
    },
  );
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

/** @type {(fen: string) => Promise<View>} */
export const view = async (fen) => (await request(withFen("/api/position", fen))).json();

/** @type {(fen: string) => Promise<Step | null>} */
export const reply = async (fen) => (await request(withFen("/api/reply", fen))).json();

/** @type {(path: string, upload: Upload) => Promise<Response>} */
const post = (path, { bytes, ...about }) => request(`${path}?${new URLSearchParams(about)}`, bytes);

/** @type {(upload: Upload) => Promise<GameReview[]>} */
export const review = async (upload) => (await post("/api/review", upload)).json();

/** @type {(upload: Upload) => Promise<Blob>} */
export const annotated = async (upload) => (await post("/api/review.pgn", upload)).blob();

/** @type {() => Promise<TableEntry[]>} */
export const tables = async () => (await request("/api/tables")).json();

/** @type {(material: string) => Promise<TableRecords>} */
export const records = async (material) => (await request(`/api/tables/${material}`)).json();

/** @type {(query: URLSearchParams) => Promise<Practice>} */
export const practice = async (query) => (await request(`/api/coach?${query}`)).json();

/** @type {() => Promise<Textbook>} */
export const lessons = async () => (await request("/api/lessons")).json();
