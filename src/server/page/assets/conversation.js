// One conversation's turns, kept in step with the server.

import { Refusal, cause, get, key, token } from "./api.js";

/** @import {ChatTurn} from "../types.js" */

const RECONNECT_MILLIS = 1000;
/** How many turns are drawn at first, and how many more on request. Drawing all would slow every turn down. */
const TURNS_DRAWN = 100;

/**
 * Fires `change` when its turns or its status do.
 * @template {ChatTurn} T
 */
export class Conversation extends EventTarget {
  /** @type {T[]} */
  turns = [];
  typing = false;
  progress = "";
  /** Why the turns may be out of date. */
  problem = "";

  #room = TURNS_DRAWN;
  #route;
  /** @type {EventSource | undefined} */
  #stream;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #queued;
  #outdated = false;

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

  drawEarlier() {
    this.#room += TURNS_DRAWN;
    this.#changed();
  }

  /** Reads what is new. Calls that come during a read share the next one. */
  refresh() {
    this.#queued ??= this.#reading.then(async () => {
      this.#queued = undefined;
      try {
        await this.#read();
        this.problem = "";
      } catch (error) {
        this.problem = error instanceof Refusal ? `Cannot read the conversation: ${cause(error)}` : "Reconnecting…";
        throw error;
      } finally {
        this.#changed();
      }
    });
    this.#reading = this.#queued.catch(() => {});
    return this.#queued;
  }

  /** Like `refresh`, for callers that leave a failure to `problem`. With `whole`, it reads every turn again. */
  update(whole = false) {
    this.#outdated ||= whole;
    return this.refresh().catch(() => {});
  }

  async #read() {
    const last = this.#outdated ? undefined : this.turns.at(-1);
    /** @type {T[]} */
    const tail = last ? await this.#turnsFrom(last.start) : [];
    if (last && tail[0]?.start === last.start && tail[0].at === last.at) {
      // An unchanged turn stays the same object, so that views need not draw it again.
      if (JSON.stringify(tail[0]) === JSON.stringify(last)) tail[0] = last;
      this.turns.pop();
      for (const turn of tail) this.turns.push(turn);
    } else {
      this.turns = await this.#turnsFrom(0);
      this.#outdated = false;
    }
  }

  /** Reads page after page. Each begins with the last turn of the one before. @param {number} start */
  async #turnsFrom(start) {
    /** @type {T[]} */
    let turns = await get(`${this.#route}?from=${start}`);
    for (let last; (last = turns.at(-1))?.more; ) {
      turns = [...turns.slice(0, -1), ...(await get(`${this.#route}?from=${last?.start}`))];
    }
    return turns;
  }

  /** Follows the conversation while the page is in view. Browsers allow a host only six connections. */
  follow() {
    const connect = () => {
      this.#stream?.close();
      if (!document.hidden) this.#stream = this.#listen(connect);
    };
    document.addEventListener("visibilitychange", connect);
    connect();
  }

  /** The stream only says when to read, so a break in it loses nothing. @param {() => void} reconnect */
  #listen(reconnect) {
    const after = String(this.turns.at(-1)?.start ?? 0);
    const query = new URLSearchParams({ after, ...(token && { token }), ...(key && { key }) });
    const stream = new EventSource(`conversations/${encodeURIComponent(this.id)}/messages?${query}`);
    stream.addEventListener("open", () => {
      this.dispatchEvent(new Event("connect"));
      this.update();
    });
    stream.addEventListener("message", () => this.update());
    stream.addEventListener("typing", (event) => {
      [this.typing, this.progress] = [JSON.parse(event.data).typing, ""];
      this.update();
    });
    stream.addEventListener("progress", (event) => {
      this.progress = JSON.parse(event.data).text;
      this.update();
    });
    stream.addEventListener("error", async () => {
      stream.close();
      [this.typing, this.progress] = [false, ""];
      await this.update();
      setTimeout(() => this.#stream === stream && reconnect(), RECONNECT_MILLIS);
    });
    return stream;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
