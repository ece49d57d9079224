// Which conversation is the visitor's, and which they had before it.
//
// A tab keeps to its own, whatever other tabs start. A new tab takes the browser's latest from a cookie,
// which unlike storage is still there when the server comes back on another port.

import { Refusal, get, useKey } from "./api.js";
import { discardDraft } from "./composer.js";
import { discard, kept } from "./unsent.js";

/** @import {IssuedConversation} from "../types.js" */

const NAME = "baton_conversation";
const YEAR_SECONDS = 365 * 24 * 60 * 60;
/** The statuses that say that an id or its key is no good, and not that the server is in trouble. */
const DISOWNED = [400, 401, 403];

/** The current conversation, and then the previous one if there is one. @type {IssuedConversation[]} */
let own = [];

/** @param {string} text */
function parse(text) {
  const fields = new URLSearchParams(text);
  return fields.getAll("id").map((id, index) => ({ id, key: fields.getAll("key")[index] ?? "" }));
}

/** @param {IssuedConversation[]} conversations */
function remember(conversations) {
  own = conversations.slice(0, 2);
  const value = String(new URLSearchParams(own.flatMap(({ id, key }) => [["id", id], ["key", key]])));
  const secure = location.protocol === "https:" ? "; secure" : "";
  sessionStorage.setItem(NAME, value);
  document.cookie = `${NAME}=${value}; max-age=${YEAR_SECONDS}; samesite=strict${secure}`;
}

/** @param {IssuedConversation} conversation */
async function isAccepted({ id, key }) {
  useKey(key);
  try {
    await get(`page/conversations/${encodeURIComponent(id)}?from=${Number.MAX_SAFE_INTEGER}`);
    return true;
  } catch (error) {
    return !(error instanceof Refusal && DISOWNED.includes(error.status));
  }
}

/** @returns {Promise<IssuedConversation>} */
function issue() {
  return get("page/conversations", {});
}

/** The conversation that this tab or this browser has had, unless the server no longer takes its key. */
export async function ownId() {
  const tabs = sessionStorage.getItem(NAME);
  const cookie = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${NAME}=`));
  const known = parse(tabs ?? cookie?.slice(NAME.length + 1) ?? "");
  own = [...known];
  while (own.length > 0 && !(await isAccepted(own[0]))) own.shift();
  if (own.length === 0) own = [await issue()];
  // Reloading an old tab does not change what a new one opens.
  if (!tabs || own[0] !== known[0]) remember(own);
  useKey(own[0].key);
  return own[0].id;
}

export function hasPrevious() {
  return own.length > 1;
}

export async function startAnother() {
  remember([await issue(), ...own]);
}

/** For an operator, whose token does for a key. @param {string} id */
export function adopt(id) {
  remember([{ id, key: "" }, ...own]);
}

/** @param {boolean} isEmpty Whether the conversation that is left has nothing to come back to. */
export function goBack(isEmpty) {
  remember(isEmpty ? own.slice(1) : own.toReversed());
}

export function forgetPrevious() {
  kept(own[1].id).forEach(discard);
  discardDraft(own[1].id);
  remember(own.slice(0, 1));
}
