// Builds elements. Text is only ever added as text, never as markup.

/** @typedef {Record<string, string | number | undefined | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes A function listens for the event it is named for.
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id An input, a select or a text area. */
export function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Shows an element with this text, or hides it if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** @param {string} text Commands in it stand between backticks. */
export function withCode(text) {
  return text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** @param {string} id It is scrolled into view, beside the board. */
export function reveal(id) {
  byId(id).scrollIntoView({ block: "nearest" });
}

/** @type {(blob: Blob, name: string) => void} */
export function save(blob, name) {
  html("a", { href: URL.createObjectURL(blob), download: name }).click();
}

/** Of several requests for one thing, only the newest counts. */
export class Latest {
  /** @type {AbortController | undefined} */
  #running;

  get hasRun() {
    return this.#running !== undefined;
  }

  cancel() {
    this.#running?.abort();
  }

  /**
   * Gives nothing, and throws nothing, once a newer one has begun.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  async run(work) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    try {
      const answer = await work(signal);
      return signal.aborted ? undefined : answer;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }
}

/**
 * Makes a handler that puts its failure on the page.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} action
 */
export function reporting(action) {
  return async (/** @type {Arguments} */ ...given) => {
    try {
      say("error", "");
      await action(...given);
    } catch (error) {
      byId("error").hidden = false;
      byId("error").replaceChildren(
        ...withCode(error instanceof Error ? error.message : String(error)),
      );
    }
  };
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    void reporting(action)();
  });
}

/** @param {Record<string, () => unknown>} actions By key; fields keep the keys they use. */
export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const inField =
      event.target instanceof Element &&
      event.target.matches(
        "input:not([type=radio]), :focus-visible[type=radio], textarea, select, .sheet",
      );
    const action = actions[event.key];
    const isTaken = inField || event.defaultPrevented || document.querySelector("dialog");
    if (!action || isTaken || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    void reporting(action)();
  });
}

/** @param {Record<string, () => unknown>} actions By the button's id. */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", reporting(action));
  }
}
