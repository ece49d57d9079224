// The box to write in. What is typed there outlasts a reload, and goes when the tab does.

import { byId } from "./dom.js";
import { SETTLE_MILLIS } from "./presses.js";

const DRAFT = "baton.draft.";

const form = byId("composer", HTMLFormElement);
const input = byId("text", HTMLInputElement);
const touch = matchMedia("(pointer: coarse)");

/** When a pressed button last handed the focus to the box, unless something has been typed since. */
let handedAt = -Infinity;

/** @param {string} conversation @param {(text: string) => void} send */
export function startComposer(conversation, send) {
  input.value = sessionStorage.getItem(DRAFT + conversation) ?? "";
  input.addEventListener("input", () => {
    handedAt = -Infinity;
    sessionStorage.setItem(DRAFT + conversation, input.value);
  });
  input.addEventListener("keydown", (event) => {
    // The Enter that pressed a button, held or doubled, must not go on to send the draft.
    const isUnmeant = event.repeat || performance.now() - handedAt < SETTLE_MILLIS;
    if (event.key === "Enter" && isUnmeant) event.preventDefault();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text) send(text);
    input.value = "";
    discardDraft(conversation);
  });
  form.hidden = false;
  if (!touch.matches) input.focus();
}

/** @param {string} conversation */
export function discardDraft(conversation) {
  sessionStorage.removeItem(DRAFT + conversation);
}

/**
 * For a press on a button that is about to go. After a tap, the focus would raise a phone's keyboard.
 * @param {MouseEvent} press
 */
export function takeFocus(press) {
  if (press.detail > 0 && touch.matches) return;
  handedAt = performance.now();
  input.focus();
}
