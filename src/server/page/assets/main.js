// Decides which conversation to show, and whether the visitor gets the inspector beside the chat.

import { cause, get, token } from "./api.js";
import { startChat } from "./chat.js";
import { takeFocus } from "./composer.js";
import { Conversation } from "./conversation.js";
import { byId } from "./dom.js";
import { Outbox } from "./outbox.js";
import { adopt, forgetPrevious, goBack, hasPrevious, ownId, startAnother } from "./visitor.js";

/** @import {ChatTurn, InspectedTurn, PageSession} from "../types.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {string} text */
function complain(text) {
  Object.assign(byId("status", HTMLElement), { className: "problem", textContent: text });
}

function reopen() {
  location.assign(location.pathname);
}

/** @param {PageSession} session */
function explainInspector({ inspector, sender }) {
  const notice = byId("no-inspector", HTMLElement);
  // A token that names a user is their JWT. A customer, who comes from elsewhere, has no use for the hint.
  notice.hidden = inspector || Boolean(sender) || !(token || LOOPBACK.includes(location.hostname));
  notice.classList.toggle("problem", Boolean(token));
  notice.textContent = token
    ? "The token was refused, so there is no inspector. Open the address that baton printed when it started."
    : "The inspector needs the operators' token: add ?token=TOKEN to this address.";
}

/** @param {Conversation<ChatTurn>} conversation @param {Outbox | null} outbox */
function offerOtherConversations(conversation, outbox) {
  const [button, previous] = [byId("new", HTMLButtonElement), byId("previous", HTMLElement)];
  const isEmpty = () => outbox?.lines.length === 0 && conversation.turns.length === 0 && !conversation.problem;
  // A second press would put an empty conversation in the place of the one to go back to.
  let isLeaving = false;
  const draw = () => (button.disabled = isLeaving || isEmpty());
  for (const source of [conversation, outbox]) source?.addEventListener("change", draw);
  draw();
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.disabled = isLeaving = true;
    try {
      await startAnother();
      reopen();
    } catch (error) {
      button.disabled = isLeaving = false;
      complain(`A new conversation cannot start: ${cause(error)}.`);
    }
  });

  previous.hidden = !outbox || !hasPrevious();
  const back = () => {
    previous.inert = true;
    goBack(isEmpty());
    reopen();
  };
  byId("back", HTMLElement).addEventListener("click", back);
  byId("forget", HTMLElement).addEventListener("click", (event) => {
    takeFocus(event);
    forgetPrevious();
    previous.hidden = true;
  });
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
  const outbox = writable ? new Outbox(conversation, session) : null;
  if (!sender && !refusal) offerOtherConversations(conversation, outbox);
  startChat(conversation, outbox);
  if (!refusal) conversation.follow();

  byId("visiting", HTMLElement).hidden = writable;
  byId("visited", HTMLElement).textContent = id;
  const onclick = () => {
    adopt(id);
    reopen();
  };
  Object.assign(byId("adopt", HTMLElement), { hidden: Boolean(refusal), onclick });
}

start().catch((error) => complain(`The chat cannot start: ${cause(error)}.`));
