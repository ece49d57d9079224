// Talks to the server that the page came from. Addresses are relative, so a proxy may add a prefix.

const TOKEN = "baton.token";

// The token moves out of the address bar, where it would end up in bookmarks and screenshots.
const address = new URL(location.href);
const given = address.searchParams.get("token");
if (given) {
  sessionStorage.setItem(TOKEN, given);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

export const token = sessionStorage.getItem(TOKEN);

/** An answer that says no, and why. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** No answer came in time. */
export class Silence extends Error {
  message = "the server is not answering";
}

/** The statuses after which the same request may work. */
const PASSING = [408, 429, 502, 503, 504];
const DEADLINE_MILLIS = 15_000;

/** Shows that this browser was given its conversation. */
export let key = "";

/** @param {string} given */
export function useKey(given) {
  key = given;
}

/** @param {string} path @param {object} [body] Posted as JSON. @param {AbortSignal} [signal] */
export async function request(path, body, signal) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (key) headers.set("Baton-Key", key);
  if (body) headers.set("Content-Type", "application/json");
  const response = await fetch(path, { headers, signal, method: body ? "POST" : "GET", body: JSON.stringify(body) });
  if (response.ok) return response;
  const { message } = await response.json().catch(() => ({ message: `HTTP status ${response.status}` }));
  throw PASSING.includes(response.status) ? new Error(message) : new Refusal(message, response.status);
}

/** The JSON of an answer that should begin at once. @param {string} path @param {object} [body] */
export async function get(path, body) {
  const waiting = new AbortController();
  const deadline = setTimeout(() => waiting.abort(new Silence()), DEADLINE_MILLIS);
  return (await request(path, body, waiting.signal).finally(() => clearTimeout(deadline))).json();
}

/** @param {unknown} error */
export function cause(error) {
  // That is all that `fetch` says of a broken connection.
  if (error instanceof TypeError) return "the server cannot be reached";
  return error instanceof Error ? error.message : String(error);
}

/** @param {number} millis */
export function sleep(millis) {
  return new Promise((resolve) => setTimeout(resolve, millis));
}

/** @param {number} bytes Each gives two hexadecimal digits. */
export function randomId(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
