// The chat: the turns so far, the messages on their way, and the reply that is being written.

import { startComposer, takeFocus } from "./composer.js";
import { arrange, byId, h, setText } from "./dom.js";
import { PressGuard } from "./presses.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {Outbox} from "./outbox.js" */
/** @import {Line} from "./unsent.js" */
/** @import {ChatReply, ChatTurn, InspectedTurn} from "../types.js" */
/** @typedef {{element: HTMLElement, said: HTMLElement, problem: HTMLElement, replies: ChatReply[]}} Row */

/** How near its end the chat must be scrolled, in pixels, to follow new messages. */
const NEAR_THE_END = 80;
/** How far back the button that a message pressed is looked for. */
const TURNS_SEARCHED = 20;

const scroller = byId("scroller", HTMLElement);
const log = byId("log", HTMLElement);
const earlierTurns = byId("earlier-messages", HTMLElement);
const status = byId("status", HTMLElement);
const writing = byId("writing", HTMLElement);
const failed = byId("failed", HTMLElement);

/** The button of a turn's that sends this message. @param {ChatTurn | undefined} turn @param {string | null} message */
function buttonFor(turn, message) {
  return turn?.replies.flatMap((reply) => reply.buttons ?? []).find(({ payload }) => payload === message);
}

/** The message as its user saw it. @param {ChatTurn | InspectedTurn} turn @param {ChatTurn} [earlier] */
export function wording(turn, earlier) {
  const message = turn.said ?? ("text" in turn ? turn.text : null);
  return buttonFor(earlier, message)?.title ?? message;
}

/** The turn that a message may have pressed a button of. @param {ChatTurn[]} turns @param {number} index */
function offering(turns, index) {
  const { said } = turns[index];
  // A tab that is behind can send a payload from any turn. Plain words are a press only if they answer the latest.
  const offers = said?.startsWith("/") ? (/** @type {ChatTurn} */ turn) => buttonFor(turn, said) : hasReplies;
  for (let at = index - 1; at >= Math.max(0, index - TURNS_SEARCHED); at--) if (offers(turns[at])) return turns[at];
}

/** @param {unknown} url @param {string} title */
function link(url, title) {
  if (typeof url !== "string" || !/^https?:\/\//i.test(url)) return h("span", "", title);
  return h("a", { href: url, target: "_blank", rel: "noreferrer" }, title);
}

/** @param {Conversation<ChatTurn>} conversation @param {Outbox | null} outbox Null if it can only be read. */
export function startChat(conversation, outbox) {
  /** @type {Map<string | null, Row>} */
  let rows = new Map();
  let following = true;
  const guard = new PressGuard(scroller);

  /** @param {string} message @param {string} shown */
  function send(message, shown) {
    following = true;
    outbox?.send(message, shown);
  }

  /** @param {NonNullable<ChatReply["buttons"]>[number]} button */
  function choice({ title, payload, url }) {
    if (url) return link(url, title);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      takeFocus(event);
      send(payload ?? title, title);
    };
    return h("button", { type: "button", onclick }, title);
  }

  /** @param {ChatReply} reply */
  function parts({ html, buttons, image, data }) {
    return [
      // The only markup that enters the page. The server has sanitised it.
      html && h("div", { className: "assistant", innerHTML: html }),
      image && h("p", "assistant", link(image, `Image: ${image}`)),
      data !== null && h("pre", "assistant", JSON.stringify(data, null, 2)),
      buttons && h("div", "choices", ...buttons.map(choice)),
    ].filter((part) => part instanceof HTMLElement);
  }

  /** @returns {Row} */
  function newRow() {
    const [said, problem] = [h("p", { className: "user", dir: "auto" }), h("p", "undelivered")];
    return { element: h("article", "", said, problem), said, problem, replies: [] };
  }

  /**
   * Adds to what is drawn where it can, so that a screen reader says nothing twice.
   * @param {Row} row
   * @param {ChatReply[]} replies
   */
  function drawReplies(row, replies) {
    if (row.replies === replies) return;
    const isDrawn = JSON.stringify(row.replies) === JSON.stringify(replies.slice(0, row.replies.length));
    if (!isDrawn) row.element.replaceChildren(row.said, row.problem);
    row.element.append(...replies.slice(isDrawn ? row.replies.length : 0).flatMap(parts));
    row.replies = replies;
  }

  function drawRows() {
    const earlier = rows;
    rows = new Map();
    /** @param {string | null} key */
    const rowFor = (key) => {
      const row = earlier.get(key) ?? newRow();
      rows.set(key, row);
      return row;
    };
    /** @type {Map<string | null, Line>} */
    const unanswered = new Map(outbox?.lines.map((line) => [outbox.tagOf(line), line]));
    const { turns, firstDrawn } = conversation;
    earlierTurns.hidden = !conversation.hasEarlier;
    turns.slice(firstDrawn).forEach((turn, index) => {
      const row = rowFor(turn.tag && !rows.has(turn.tag) ? turn.tag : `${turn.start} ${turn.at}`);
      const line = unanswered.get(turn.tag);
      unanswered.delete(turn.tag);
      row.element.dataset.start = String(turn.start);
      const unmasked = outbox?.unmasked.get(turn.tag);
      const stored = turn.said && wording(turn, offering(turns, firstDrawn + index));
      setText(row.said, (unmasked ?? line)?.shown ?? stored ?? "");
      setText(row.problem, (line && outbox?.noteOn(line)) ?? "");
      row.said.title = turn.sensitive ? "This may have a sensitive value, so it is not kept" : "";
      drawReplies(row, (unmasked ?? turn).replies);
    });
    for (const [tag, line] of unanswered) {
      const row = rowFor(tag);
      setText(row.said, line.shown);
      setText(row.problem, outbox?.noteOn(line) ?? "");
    }
    const elements = Array.from(rows.values(), (row) => row.element);
    arrange(log, elements);
  }

  function drawState() {
    const { turns, problem, typing, progress } = conversation;
    const waiting = outbox?.lines.some((line) => !line.failure) ?? false;
    const open = outbox && !waiting && log.querySelector(`[data-start="${turns.findLast(hasReplies)?.start}"]`);
    for (const button of log.querySelectorAll("button")) button.disabled = !open || !open.contains(button);

    failed.hidden = !outbox?.failed.length;
    status.className = problem ? "problem" : typing || progress || waiting ? "busy" : "";
    setText(status, problem || progress || (outbox?.slow ? "This is taking longer than usual…" : ""));
  }

  /** As plain text, and hidden from a screen reader, which gets the stored reply once. */
  function drawWriting() {
    setText(writing, conversation.writing?.text ?? "");
  }

  /** @param {...() => void} parts */
  function redraw(...parts) {
    guard.across(() => {
      for (const part of parts) part();
      keepUp();
    });
  }

  function keepUp() {
    if (following) scroller.scrollTop = scroller.scrollHeight;
  }

  scroller.addEventListener("scroll", () => {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
  });
  earlierTurns.addEventListener("click", async () => {
    const first = log.firstElementChild;
    following = false;
    await conversation.drawEarlier();
    redraw(() => first?.scrollIntoView({ block: "center" }));
  });
  // A phone's keyboard has come or gone, which moves everything.
  new ResizeObserver(() => {
    keepUp();
    guard.holdAll();
  }).observe(scroller);
  byId("retry", HTMLElement).addEventListener("click", (event) => {
    takeFocus(event);
    outbox?.retryFailed();
  });
  byId("discard", HTMLElement).addEventListener("click", (event) => {
    takeFocus(event);
    outbox?.discardFailed();
  });
  conversation.addEventListener("words", () => redraw(drawWriting));
  for (const source of [conversation, outbox]) source?.addEventListener("change", () => redraw(drawRows, drawState));
  document.body.classList.add("ready");
  if (outbox) startComposer(conversation.id, (text) => send(text, text));
  redraw(drawRows, drawState);
  guard.holdAll();
}

/** @param {ChatTurn} turn */
function hasReplies(turn) {
  return turn.replies.length > 0;
}
