// Finds and opens any stored conversation.

import { cause, get } from "./api.js";
import { arrowKeys, byId, h } from "./dom.js";

/** @import {ListedConversation} from "../types.js" */

const TYPING_PAUSE_MILLIS = 150;

const picker = byId("picker", HTMLDialogElement);
const search = byId("search", HTMLInputElement);
const found = byId("found", HTMLElement);

/** @param {ListedConversation} conversation @param {string} open The id of the one on the page. */
function entry({ id, at, flow, text }, open) {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const link = { href: `?${new URLSearchParams({ conversation: id })}`, ariaCurrent: String(id === open) };
  const parts = [h("code", "", id), h("time", "", when), h("span", "text", text), flow && h("span", "badge", flow)];
  return h("li", "", h("a", link, ...parts));
}

/** @param {string} open */
export function startPicker(open) {
  async function find() {
    const sought = search.value;
    const entries = await get(`page/inspector/conversations?${new URLSearchParams({ search: sought.trim() })}`).then(
      (/** @type {ListedConversation[]} */ listed) => listed.map((conversation) => entry(conversation, open)),
      (error) => [h("li", "empty", `The conversations cannot be listed: ${cause(error)}.`)],
    );
    if (sought !== search.value) return;
    found.replaceChildren(...(entries.length > 0 ? entries : [h("li", "empty", "No conversation found.")]));
  }

  let pause = 0;
  search.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(find, TYPING_PAUSE_MILLIS);
  });
  search.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    await find();
    found.querySelector("a")?.click();
  });
  arrowKeys(picker, "input, a");
  byId("open", HTMLElement).addEventListener("click", () => {
    picker.showModal();
    find();
  });
}
