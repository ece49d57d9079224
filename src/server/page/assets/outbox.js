// Delivers the user's messages in order, and each exactly once, across outages and reloads.

import { Refusal, cause, randomId, request, sleep } from "./api.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {ChatReply, ChatTurn, PageSession} from "../types.js" */
/** @typedef {{id: string, message: string, shown: string, seen: number, problem?: string, refused?: boolean}} Line */

const LONGEST_WAIT_MILLIS = 4000;
const SAID = "baton.said.";

/** What this browser's user wrote, which the server tells only operators. @param {ChatTurn} turn */
export function remembered(turn) {
  return localStorage.getItem(SAID + turn.tag);
}

export function forgetAll() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(SAID)) localStorage.removeItem(key);
}

/** Fires `change` when its lines do. */
export class Outbox extends EventTarget {
  /** @type {Line[]} */
  lines;
  /**
   * By tag, the turns sent from this page as they really went, where the history has masks. A reload forgets them.
   * @type {Map<string | null, {shown: string, replies: ChatReply[]}>}
   */
  unmasked = new Map();
  #conversation;
  #session;
  #key;
  #delivering = false;

  /** @param {Conversation<ChatTurn>} conversation @param {PageSession} session */
  constructor(conversation, session) {
    super();
    this.#conversation = conversation;
    this.#session = session;
    this.#key = `baton.outbox.${conversation.id}`;
    this.lines = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
    this.#deliverAll();
  }

  /**
   * @param {string} message
   * @param {string} shown A button shows its title, not its payload.
   * @param {number} seen How far the chat had been drawn. It holds however late the message is delivered.
   */
  send(message, shown, seen) {
    const id = randomId(this.#session.id_length / 2);
    this.lines = [...this.lines.filter((line) => !line.refused), { id, message, shown, seen }];
    this.#changed();
    this.#deliverAll();
  }

  /** The `tag` of the line's turn. @param {Line} line */
  tagOf(line) {
    return line.id.slice(0, this.#session.tag_length);
  }

  async #deliverAll() {
    if (this.#delivering) return;
    this.#delivering = true;
    for (let line; (line = this.lines.find(({ refused }) => !refused)); ) await this.#deliver(line);
    this.#delivering = false;
  }

  /** @param {Line} line */
  async #deliver(line) {
    const { id, message, seen } = line;
    const metadata = { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
    const body = { sender: this.#conversation.id, message, message_id: id, seen, metadata };
    /** @type {ChatReply[]} */
    let replies;
    for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MILLIS)) {
      try {
        replies = await (await request("page/messages", body)).json();
        await this.#conversation.refresh();
        break;
      } catch (error) {
        line.refused = error instanceof Refusal;
        line.problem = line.refused ? `Not answered: ${cause(error)}` : `Trying again: ${cause(error)}`;
        this.#changed();
        if (line.refused) return;
        await sleep(wait);
      }
    }
    const turn = this.#conversation.turns.findLast(({ tag }) => tag === this.tagOf(line));
    if (turn && !turn.sensitive && !("text" in turn && turn.text)) localStorage.setItem(SAID + turn.tag, line.shown);
    if (turn?.sensitive || JSON.stringify(turn?.replies) !== JSON.stringify(replies)) {
      this.unmasked.set(this.tagOf(line), { shown: line.shown, replies });
    }
    this.lines = this.lines.filter((other) => other !== line);
    this.#changed();
  }

  #changed() {
    sessionStorage.setItem(this.#key, JSON.stringify(this.lines.filter((line) => !line.refused)));
    this.dispatchEvent(new Event("change"));
  }
}
