// Delivers the user's messages in order, and each exactly once, across outages and reloads.

import { Refusal, cause, randomId, request, sleep } from "./api.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {ChatTurn} from "./types.js" */
/** @typedef {{id: string, message: string, shown: string, trouble?: string, refused?: boolean}} Line */

// The server knows these two lengths.
const ID_BYTES = 20;
const TAG_LENGTH = 12;
const LONGEST_WAIT_MILLIS = 4000;
const SAID = "baton.said.";

/** The `tag` of the line's turn. @param {Line} line */
export function tagOf(line) {
  return line.id.slice(0, TAG_LENGTH);
}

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
  #conversation;
  #key;
  #delivering = false;

  /** @param {Conversation<ChatTurn>} conversation */
  constructor(conversation) {
    super();
    this.#conversation = conversation;
    this.#key = `baton.outbox.${conversation.id}`;
    this.lines = JSON.parse(sessionStorage.getItem(this.#key) ?? "[]");
    this.#deliverAll();
  }

  /** @param {string} message @param {string} shown A button shows its title, not its payload. */
  send(message, shown) {
    this.lines = [...this.lines.filter((line) => !line.refused), { id: randomId(ID_BYTES), message, shown }];
    this.#changed();
    this.#deliverAll();
  }

  async #deliverAll() {
    if (this.#delivering) return;
    this.#delivering = true;
    for (let line; (line = this.lines.find(({ refused }) => !refused)); ) await this.#deliver(line);
    this.#delivering = false;
  }

  /** @param {Line} line */
  async #deliver(line) {
    const body = { sender: this.#conversation.id, message: line.message, message_id: line.id };
    for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MILLIS)) {
      try {
        await request("webhooks/rest/webhook", body);
        await this.#conversation.refresh();
        break;
      } catch (error) {
        line.refused = error instanceof Refusal;
        line.trouble = line.refused ? `Not answered: ${cause(error)}` : `Trying again: ${cause(error)}`;
        this.#changed();
        if (line.refused) return;
        await sleep(wait);
      }
    }
    const turn = this.#conversation.turns.findLast(({ tag }) => tag === tagOf(line));
    if (turn && !turn.sensitive && !turn.text) localStorage.setItem(SAID + turn.tag, line.shown);
    this.lines = this.lines.filter((other) => other !== line);
    this.#changed();
  }

  #changed() {
    sessionStorage.setItem(this.#key, JSON.stringify(this.lines.filter((line) => !line.refused)));
    this.dispatchEvent(new Event("change"));
  }
}
