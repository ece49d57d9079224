// Decides which conversation to show, and whether the visitor gets the inspector beside the chat.

import { cause, get, randomId } from "./api.js";
import { startChat } from "./chat.js";
import { Conversation } from "./conversation.js";
import { byId } from "./dom.js";
import { Outbox, forgetAll } from "./outbox.js";

/** @import {InspectedTurn, PageSession} from "../types.js" */

const COOKIE = "baton_conversation";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** A cookie, unlike storage, is still there when the server comes back on another port. @param {string} id */
function makeOwn(id) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${COOKIE}=${encodeURIComponent(id)}; max-age=${YEAR_SECONDS}; samesite=strict${secure}`;
  return id;
}

function ownId() {
  const kept = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${COOKIE}=`));
  return makeOwn(decodeURIComponent(kept?.slice(COOKIE.length + 1) ?? "") || newId());
}

function newId() {
  return `web-${randomId(16)}`;
}

/** @param {string} id */
function switchTo(id) {
  makeOwn(id);
  location.assign(location.pathname);
}

async function start() {
  /** @type {PageSession} */
  const session = await get("page/session");
  const { assistant, inspector, sender, refusal } = session;
  if (refusal && !inspector) throw new Error(`${refusal}. Add ?token=TOKEN to this page's address`);
  if (assistant) document.title = byId("assistant", HTMLElement).textContent = assistant;

  const own = sender ?? ownId();
  const id = (inspector && new URLSearchParams(location.search).get("conversation")) || own;
  /** @type {Conversation<InspectedTurn>} */
  const conversation = new Conversation(id, inspector ? "page/inspector/conversations" : "page/conversations");
  await conversation.update();
  if (inspector) await (await import("./inspector.js")).startInspector(conversation);

  const writable = id === own && !refusal;
  startChat(conversation, writable ? new Outbox(conversation, session) : null);
  if (!refusal) conversation.follow();

  byId("visiting", HTMLElement).hidden = writable;
  byId("visited", HTMLElement).textContent = id;
  Object.assign(byId("adopt", HTMLElement), { hidden: Boolean(refusal), onclick: () => switchTo(id) });
  const startAfresh = () => {
    forgetAll();
    switchTo(newId());
  };
  Object.assign(byId("new", HTMLElement), { hidden: Boolean(sender || refusal), onclick: startAfresh });
}

start().catch((error) => {
  const status = byId("status", HTMLElement);
  status.className = "problem";
  status.textContent = `The chat cannot start: ${cause(error)}.`;
});
