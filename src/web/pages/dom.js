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
      say("error", error instanceof Error ? error.message : String(error));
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
      event.target.matches("input:not([type=radio]), textarea, select");
    const action = actions[event.key];
    if (!action || inField || event.ctrlKey || event.altKey || event.metaKey) return;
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
