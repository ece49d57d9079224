// One conversation's turns, kept in step with the server.

import { Refusal, Silence, cause, get, key, token } from "./api.js";

/** @import {ChatTurn} from "../types.js" */

const RECONNECT_MILLIS = 1000;
const READ_AGAIN_MILLIS = 5000;
/** How many turns are drawn at first, and how many more on request. Drawing all would slow every turn down. */
const TURNS_DRAWN = 100;

/**
 * Fires `change` when its turns or its status do, and `words` when only the reply that is being written does.
 * @template {ChatTurn} T
 */
export class Conversation extends EventTarget {
  /** @type {T[]} */
  turns = [];
  typing = false;
  progress = "";
  /** Why the turns may be out of date. */
  problem = "";
  /** The reply that is being written, so far. @type {{id: string, text: string} | null} */
  writing = null;

  #room = TURNS_DRAWN;
  #route;
  /** @type {EventSource | undefined} */
  #stream;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #queued;
  /** How many requests to read every turn again have yet to be met. */
  #outdated = 0;
  /** @type {number | undefined} */
  #nextTry;

  /** @param {string} id @param {string} route Where conversations are read from. */
  constructor(id, route) {
    super();
    this.id = id;
    this.#route = `${route}/${encodeURIComponent(id)}`;
  }

  /** The index of the first turn to draw. */
  get firstDrawn() {
    return Math.max(0, this.turns.length - this.#room);
  }

  /** Whether the server has turns from before those that have been read. */
  get #isPartial() {
    return this.turns[0]?.start > 1;
  }

  get hasEarlier() {
    return this.firstDrawn > 0 || this.#isPartial;
  }

  async drawEarlier() {
    this.#room += TURNS_DRAWN;
    if (this.#isPartial) await this.update(true);
    else this.#changed();
  }

  /**
   * Reads what is new, or with `whole` every turn again, and leaves a failure to `problem`.
   * Calls that come during a read share the next one.
   */
  update(whole = false) {
    if (whole) this.#outdated++;
    this.#queued ??= this.#reading.then(async () => {
      this.#queued = undefined;
      clearTimeout(this.#nextTry);
      this.problem = await this.#read().then(() => "", problemOf);
      if (this.problem) this.#nextTry = setTimeout(() => this.update(), READ_AGAIN_MILLIS);
      this.#changed();
    });
    return (this.#reading = this.#queued);
  }

  async #read() {
    const last = this.#outdated ? undefined : this.turns.at(-1);
    /** @type {T[]} */
    const tail = last ? await this.#turns(`from=${last.start}`) : [];
    if (last && tail[0]?.start === last.start && tail[0].at === last.at) {
      // An unchanged turn stays the same object, so that views need not draw it again.
      if (JSON.stringify(tail[0]) === JSON.stringify(last)) tail[0] = last;
      this.turns.pop();
      for (const turn of tail) this.turns.push(turn);
    } else {
      const met = this.#outdated;
      // The one before the first that is drawn has the button that was pressed. The inspector's route gives all.
      this.turns = await this.#turns(`last=${this.#room + 1}`);
      this.#outdated -= met;
    }
  }

  /** Reads page after page. Each begins with the last turn of the one before. @param {string} query */
  async #turns(query) {
    /** @type {T[]} */
    let turns = await get(`${this.#route}?${query}`);
    for (let last; (last = turns.at(-1))?.more; ) {
      turns = [...turns.slice(0, -1), ...(await get(`${this.#route}?from=${last?.start}`))];
    }
    return turns;
  }

  /** Follows the conversation while the page is in view. Browsers allow a host only six connections. */
  follow() {
    const connect = () => {
      this.#stream?.close();
      this.#write(null);
      if (!document.hidden) this.#stream = this.#listen(connect);
    };
    document.addEventListener("visibilitychange", connect);
    connect();
  }

  /** What is stored is read, and not taken from the stream, so a break loses nothing. @param {() => void} reconnect */
  #listen(reconnect) {
    const after = String(this.turns.at(-1)?.start ?? 0);
    const query = new URLSearchParams({ after, ...(token && { token }), ...(key && { key }) });
    const stream = new EventSource(`conversations/${encodeURIComponent(this.id)}/messages?${query}`);
    stream.addEventListener("open", () => {
      this.dispatchEvent(new Event("connect"));
      this.update();
    });
    stream.addEventListener("message", () => this.#replaceWriting());
    stream.addEventListener("delta", (event) => {
      const { id, text, dropped } = JSON.parse(event.data);
      const earlier = this.writing && this.writing.id === id ? this.writing.text : "";
      this.#write(dropped ? null : { id, text: earlier + text });
    });
    stream.addEventListener("typing", (event) => {
      [this.typing, this.progress] = [JSON.parse(event.data).typing, ""];
      if (this.typing) this.update();
      else this.#replaceWriting();
    });
    stream.addEventListener("progress", (event) => {
      this.progress = JSON.parse(event.data).text;
      this.#changed();
      this.update();
    });
    stream.addEventListener("error", async () => {
      stream.close();
      [this.typing, this.progress] = [false, ""];
      this.#write(null);
      await this.update();
      setTimeout(() => this.#stream === stream && reconnect(), RECONNECT_MILLIS);
    });
    return stream;
  }

  /** The words stay until the stored reply has been drawn, so that nothing flickers. */
  async #replaceWriting() {
    const finished = this.writing;
    await this.update();
    if (finished && this.writing?.id === finished.id) this.#write(null);
  }

  /** @param {Conversation<T>["writing"]} writing */
  #write(writing) {
    this.writing = writing;
    this.dispatchEvent(new Event("words"));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {unknown} error */
function problemOf(error) {
  if (error instanceof Refusal) return `Cannot read the conversation: ${cause(error)}`;
  return error instanceof Silence ? "The server is not answering. Still trying…" : "Reconnecting…";
}
