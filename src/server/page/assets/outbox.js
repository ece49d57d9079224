// Delivers the user's messages in order, and each exactly once, across outages, reloads and tabs.

import { Refusal, Silence, cause, randomId, request, sleep } from "./api.js";
import { discard, keep, kept, watchOtherTabs } from "./unsent.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {Line} from "./unsent.js" */
/** @import {ChatReply, ChatTurn, PageSession} from "../types.js" */

const FIRST_WAIT_MILLIS = 250;
const LONGEST_WAIT_MILLIS = 4000;
/** How long an answer may take before the page looks whether the server is working on it. */
const PATIENCE_MILLIS = 8000;
/** How long a tab leaves a message to the tab that it was written in. */
const TAKE_OVER_MILLIS = 3000;
/** The user may no longer mean an older message, so it goes only if they say so. */
const MEANT_MILLIS = 15 * 60 * 1000;

/** Fires `change` when its lines or their state do. */
export class Outbox extends EventTarget {
  /** Oldest first. @type {Line[]} */
  lines;
  /**
   * By tag, the turns sent from this page as they really went, since the history may have masks. A reload forgets them.
   * @type {Map<string | null, {shown: string, replies: ChatReply[]}>}
   */
  unmasked = new Map();
  /** Whether the answer that is awaited is overdue. */
  slow = false;

  #conversation;
  #session;
  /** Why the last attempt failed. */
  #problem = "";
  #delivering = false;
  /** @type {Line | undefined} */
  #sending;
  /** Those that need no sending, and stay only until their turns have been read. @type {WeakSet<Line>} */
  #delivered = new WeakSet();

  /** @param {Conversation<ChatTurn>} conversation @param {PageSession} session */
  constructor(conversation, session) {
    super();
    this.#conversation = conversation;
    this.#session = session;
    this.lines = kept(conversation.id);
    conversation.addEventListener("change", () => this.#prune());
    watchOtherTabs((id, line) => this.#hear(id, line));
    this.#changed();
    this.#deliverAll();
  }

  /** Takes the place of any lines that have failed. @param {string} message @param {string} shown */
  send(message, shown) {
    const id = randomId(this.#session.id_length / 2);
    const latest = this.#conversation.turns.at(-1);
    const [seen, secret] = [latest?.cursor ?? 0, latest?.asks_secret ?? false];
    const at = Math.max(Date.now(), (this.lines.at(-1)?.at ?? 0) + 1);
    const line = { id, conversation: this.#conversation.id, message, shown, seen, at, secret, failure: "" };
    keep(line);
    this.lines.push(line);
    this.discardFailed();
    this.#deliverAll();
  }

  get failed() {
    return this.lines.filter((line) => line.failure);
  }

  retryFailed() {
    this.failed.forEach((line, index) => keep(Object.assign(line, { failure: "", at: Date.now() + index })));
    this.#changed();
    this.#deliverAll();
  }

  discardFailed() {
    this.failed.forEach(discard);
    this.lines = this.lines.filter((line) => !line.failure);
    this.#changed();
  }

  /** The `tag` of the line's turn. @param {Line} line */
  tagOf(line) {
    return line.id.slice(0, this.#session.tag_length);
  }

  /** What the user must know of a line, if it is held up. @param {Line} line */
  noteOn(line) {
    if (line.failure || !this.#problem || this.#delivered.has(line) || this.#turnOf(line)) return line.failure;
    return line === this.#due()[0] ? `Not sent yet: ${this.#problem}. Trying again…` : "Not sent yet";
  }

  /** @param {Line} line */
  #turnOf(line) {
    const wanted = this.tagOf(line);
    return this.#conversation.turns.findLast(({ tag }) => tag === wanted);
  }

  #due() {
    return this.lines.filter((line) => !line.failure && !this.#delivered.has(line));
  }

  async #deliverAll() {
    if (this.#delivering) return;
    this.#delivering = true;
    for (let line, wait = FIRST_WAIT_MILLIS; (line = this.#due()[0]); ) {
      this.#sending = line;
      this.#problem = await this.#attempt(line);
      this.#sending = undefined;
      this.#changed();
      if (this.#problem) await sleep(wait);
      wait = this.#problem ? Math.min(wait * 2, LONGEST_WAIT_MILLIS) : FIRST_WAIT_MILLIS;
    }
    [this.#delivering, this.#problem] = [false, ""];
  }

  /** Gives the cause, if the line is to be tried again. @param {Line} line */
  async #attempt(line) {
    if (Date.now() - line.at > MEANT_MILLIS) {
      this.#fail(line, "Not sent: it has waited a long time");
      return "";
    }
    try {
      this.unmasked.set(this.tagOf(line), { shown: line.shown, replies: await this.#post(line) });
      await this.#finish(line);
    } catch (error) {
      if (!(error instanceof Refusal)) return cause(error);
      this.#fail(line, `Not answered: ${cause(error)}`);
    }
    return "";
  }

  /** Waits for as long as the server is seen to work on it. @param {Line} line @returns {Promise<ChatReply[]>} */
  async #post(line) {
    const { id, conversation: sender, message, seen } = line;
    const metadata = { timezone: Intl.DateTimeFormat().resolvedOptions().timeZone };
    const waiting = new AbortController();
    const watch = setInterval(async () => {
      this.slow = true;
      this.#changed();
      await this.#conversation.update();
      const { problem, typing } = this.#conversation;
      if (problem || !(typing || this.#turnOf(line)?.millis === null)) waiting.abort(new Silence());
    }, PATIENCE_MILLIS);
    try {
      const body = { sender, message, message_id: id, seen, metadata };
      return await (await request("page/messages", body, waiting.signal)).json();
    } finally {
      clearInterval(watch);
      this.slow = false;
    }
  }

  /** @param {Line} line */
  #finish(line) {
    this.#delivered.add(line);
    discard(line);
    return this.#conversation.update();
  }

  /** Those behind it stop too, since they may make no sense without it. @param {Line} first @param {string} why */
  #fail(first, why) {
    for (const line of this.#due()) keep(Object.assign(line, { failure: line === first ? why : "Not sent" }));
  }

  /** @param {string} id @param {Line | null} stored As another tab has left it. */
  #hear(id, stored) {
    const line = this.lines.find((line) => line.id === id);
    if (stored?.conversation === this.#conversation.id) {
      if (line) Object.assign(line, stored);
      else this.lines.push(stored);
      setTimeout(() => this.#deliverAll(), TAKE_OVER_MILLIS);
    } else if (line?.failure) {
      this.lines = this.lines.filter((other) => other !== line);
    } else if (line) {
      this.#finish(line);
    }
    this.#changed();
  }

  /** A message leaves the browser's storage as soon as its turn is stored, and the list once that is over. */
  #prune() {
    this.lines = this.lines.filter((line) => {
      const turn = this.#turnOf(line);
      if (turn) discard(line);
      const isDone = turn ? turn.millis !== null : this.#delivered.has(line) && !this.#conversation.problem;
      return !isDone || line === this.#sending;
    });
  }

  #changed() {
    this.lines.sort((one, other) => one.at - other.at);
    this.#prune();
    this.dispatchEvent(new Event("change"));
  }
}
