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

/** @param {unknown} error */
function failure(error) {
  return `The conversations cannot be listed: ${cause(error)}.`;
}

/** @param {string} open */
export function startPicker(open) {
  /** Counts searches, so that a late answer to an earlier one is dropped. */
  let searches = 0;

  /** The items of a page, and a button for the next. @param {string} sought @param {ListedConversation} [after] */
  async function page(sought, after) {
    const query = new URLSearchParams({ search: sought, ...(after && { after_at: String(after.at), after_id: after.id }) });
    /** @type {ListedConversation[]} */
    const listed = await get(`page/inspector/conversations?${query}`);
    const last = listed.at(-1);
    return [...listed.map((conversation) => entry(conversation, open)), ...(last?.more ? [more(sought, last)] : [])];
  }

  /** @param {string} sought @param {ListedConversation} after */
  function more(sought, after) {
    const [button, problem] = [h("button", { type: "button" }, "Show older conversations"), h("p", "empty")];
    const item = h("li", "more", button);
    button.addEventListener("click", async () => {
      try {
        const items = await page(sought, after);
        // After a second press or another search, it is no longer in the list, and this does nothing.
        item.replaceWith(...items);
        items[0]?.querySelector("a")?.focus();
      } catch (error) {
        problem.textContent = failure(error);
        item.append(problem);
      }
    });
    return item;
  }

  async function find() {
    const [sought, own] = [search.value.trim(), ++searches];
    const items = await page(sought).catch((error) => [h("li", "empty", failure(error))]);
    if (own !== searches) return;
    const none = sought ? `No conversation has “${sought}” in its id.` : "There are no conversations yet.";
    found.replaceChildren(...(items.length > 0 ? items : [h("li", "empty", none)]));
    found.scrollTop = 0;
  }

  let pause = 0;
  search.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(find, TYPING_PAUSE_MILLIS);
  });
  search.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    clearTimeout(pause);
    await find();
    found.querySelector("a")?.click();
  });
  arrowKeys(picker, "input, a, .more button");
  byId("open", HTMLElement).addEventListener("click", () => {
    picker.showModal();
    find();
  });
}
