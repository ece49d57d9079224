// Decides which conversation to show, and whether the visitor gets the inspector beside the chat.

import { Refusal, cause, get, request, token, useKey } from "./api.js";
import { startChat } from "./chat.js";
import { Conversation } from "./conversation.js";
import { byId } from "./dom.js";
import { Outbox, forgetAll } from "./outbox.js";

/** @import {InspectedTurn, IssuedConversation, PageSession} from "../types.js" */

const COOKIE = "baton_conversation";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/**
 * A cookie, unlike storage, is still there when the server comes back on another port.
 * @param {IssuedConversation} own
 */
function makeOwn({ id, key }) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  const value = new URLSearchParams({ id, key });
  document.cookie = `${COOKIE}=${value}; max-age=${YEAR_SECONDS}; samesite=strict${secure}`;
  useKey(key);
  return id;
}

/** The conversation that this browser has had, unless the server no longer takes its key. */
async function ownId() {
  const cookie = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${COOKIE}=`));
  const { id, key = "" } = Object.fromEntries(new URLSearchParams(cookie?.slice(COOKIE.length + 1)));
  if (!id) return newId();
  makeOwn({ id, key });
  try {
    await request(`page/conversations/${encodeURIComponent(id)}?from=${Number.MAX_SAFE_INTEGER}`);
  } catch (error) {
    if (error instanceof Refusal) return newId();
  }
  return id;
}

async function newId() {
  return makeOwn(await (await request("page/conversations", {})).json());
}

function reopen() {
  location.assign(location.pathname);
}

/** @param {PageSession} session */
function explainInspector({ inspector, sender }) {
  const notice = byId("no-inspector", HTMLElement);
  // A token that names a user is their JWT.
  notice.hidden = inspector || Boolean(sender);
  notice.classList.toggle("problem", Boolean(token));
  notice.textContent = token
    ? "The token was refused, so there is no inspector. Open the address that baton printed when it started."
    : "The inspector needs the operators' token: add ?token=TOKEN to this address.";
}

async function start() {
  /** @type {PageSession} */
  const session = await get("page/session");
  const { assistant, inspector, sender, refusal } = session;
  if (refusal && !inspector) throw new Error(`${refusal}. Add ?token=TOKEN to this page's address`);
  if (assistant) document.title = byId("assistant", HTMLElement).textContent = assistant;
  explainInspector(session);

  const own = sender ?? (refusal ? "nobody" : await ownId());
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
  const adopt = () => {
    makeOwn({ id, key: "" });
    reopen();
  };
  Object.assign(byId("adopt", HTMLElement), { hidden: Boolean(refusal), onclick: adopt });
  const startAfresh = () => {
    forgetAll();
    document.cookie = `${COOKIE}=; max-age=0`;
    reopen();
  };
  Object.assign(byId("new", HTMLElement), { hidden: Boolean(sender || refusal), onclick: startAfresh });
}

start().catch((error) => {
  const status = byId("status", HTMLElement);
  status.className = "problem";
  status.textContent = `The chat cannot start: ${cause(error)}.`;
});
