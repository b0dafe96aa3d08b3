// Asks what a pawn becomes.

import { html } from "./dom.js";

/**
 * @template T
 * @param {[T, Element][]} choices Each with its picture.
 * @returns {Promise<T | undefined>}
 */
export function choosePromotion(choices) {
  return new Promise((resolve) => {
    // The tap that opens the dialog ends as a click on whatever has come under the finger.
    let isPressed = false;
    const buttons = choices.map(([choice, picture]) => {
      const click = (/** @type {Event} */ event) => {
        if (!isPressed) return event.preventDefault();
        resolve(choice);
      };
      return html("button", { click }, picture);
    });
    const dialog = html(
      "dialog",
      { "aria-label": "Promote to" },
      html("form", { method: "dialog", class: "palette" }, ...buttons),
    );
    dialog.addEventListener("keydown", () => (isPressed = true));
    dialog.addEventListener("pointerdown", (event) => {
      isPressed = true;
      if (event.target === dialog) dialog.close();
    });
    // A screen reader's click has neither before it, and no place.
    dialog.addEventListener("click", (event) => (isPressed ||= event.detail === 0), true);
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(undefined);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
