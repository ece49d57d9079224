// The chat: the turns so far, the messages on their way, and the box to write in.

import { arrange, byId, h, setText } from "./dom.js";
import { remembered } from "./outbox.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {Line, Outbox} from "./outbox.js" */
/** @import {ChatReply, ChatTurn, InspectedTurn} from "../types.js" */
/** @typedef {{element: HTMLElement, said: HTMLElement, problem: HTMLElement, replies: ChatReply[]}} Row */

/** How near its end the chat must be scrolled, in pixels, to follow new messages. */
const NEAR_THE_END = 80;

const scroller = byId("scroller", HTMLElement);
const log = byId("log", HTMLElement);
const earlierTurns = byId("earlier-messages", HTMLElement);
const status = byId("status", HTMLElement);
const composer = byId("composer", HTMLFormElement);
const input = byId("text", HTMLInputElement);
const touch = matchMedia("(pointer: coarse)");

/** The user's message as they saw it. @param {ChatTurn | InspectedTurn} turn @param {ChatTurn} [previous] */
export function wording(turn, previous) {
  if (turn.sensitive) return "••••";
  if (!("text" in turn && turn.text)) return remembered(turn);
  const offered = previous?.replies.flatMap((reply) => reply.buttons ?? []);
  return offered?.find(({ payload }) => payload === turn.text)?.title ?? turn.text;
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
  let seen = 0;

  /** @param {string} message @param {string} shown */
  function send(message, shown) {
    following = true;
    outbox?.send(message, shown, seen);
  }

  /** @param {NonNullable<ChatReply["buttons"]>[number]} button */
  function choice({ title, payload, url }) {
    if (url) return link(url, title);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      // The button is about to be disabled. After a tap, though, this would raise a phone's keyboard.
      if (event.detail === 0 || !touch.matches) input.focus();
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

  function draw() {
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
    earlierTurns.hidden = firstDrawn === 0;
    turns.slice(firstDrawn).forEach((turn, index) => {
      const row = rowFor(turn.tag && !rows.has(turn.tag) ? turn.tag : `${turn.start} ${turn.at}`);
      const line = unanswered.get(turn.tag);
      unanswered.delete(turn.tag);
      row.element.dataset.start = String(turn.start);
      const unmasked = outbox?.unmasked.get(turn.tag);
      setText(row.said, (unmasked ?? line)?.shown ?? wording(turn, turns[firstDrawn + index - 1]) ?? "");
      setText(row.problem, line?.problem ?? "");
      row.said.title = turn.sensitive ? "This may have a sensitive value, so it is not kept" : "";
      drawReplies(row, (unmasked ?? turn).replies);
    });
    for (const [tag, line] of unanswered) {
      const row = rowFor(tag);
      setText(row.said, line.shown);
      setText(row.problem, line.problem ?? "");
    }
    const elements = Array.from(rows.values(), (row) => row.element);
    arrange(log, elements);
    seen = turns.at(-1)?.cursor ?? 0;

    const waiting = outbox?.lines.some((line) => !line.refused) ?? false;
    const open = outbox && !waiting && log.querySelector(`[data-start="${turns.findLast(hasReplies)?.start}"]`);
    for (const button of log.querySelectorAll("button")) button.disabled = !open || !open.contains(button);

    const { problem, typing, progress } = conversation;
    status.className = problem ? "problem" : typing || progress || waiting ? "busy" : "";
    setText(status, problem || progress);
    keepUp();
  }

  function keepUp() {
    if (following) scroller.scrollTop = scroller.scrollHeight;
  }

  scroller.addEventListener("scroll", () => {
    following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
  });
  earlierTurns.addEventListener("click", () => {
    const first = log.firstElementChild;
    following = false;
    conversation.drawEarlier();
    first?.scrollIntoView({ block: "center" });
  });
  new ResizeObserver(keepUp).observe(scroller);
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) send(text, text);
  });
  conversation.addEventListener("change", draw);
  outbox?.addEventListener("change", draw);
  composer.hidden = !outbox;
  document.body.classList.add("ready");
  draw();
  if (!touch.matches) input.focus();
}

/** @param {ChatTurn} turn */
function hasReplies(turn) {
  return turn.replies.length > 0;
}
