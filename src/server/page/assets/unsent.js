// Keeps messages in the browser until the server has them. Each has an entry of its own, so that no tab
// writes over another's.

/**
 * @typedef {object} Line
 * @property {string} id The server takes an id only once, whichever tabs send it and however often.
 * @property {string} conversation
 * @property {string} message
 * @property {string} shown A button shows its title, not its payload.
 * @property {number} seen How far the chat had been drawn. It holds however late the message is delivered.
 * @property {number} at When the user sent it.
 * @property {boolean} secret It answers a sensitive question, so it is kept no longer than its tab.
 * @property {string} failure Why it waits for the user to try again. Empty if it does not.
 */

const PREFIX = "baton.unsent.";
/** Where earlier releases kept the user's side of the chat. */
const RETIRED_PREFIX = "baton.said.";
const KEPT_MILLIS = 24 * 60 * 60 * 1000;

/** @param {Line} line */
function storageOf(line) {
  return line.secret ? sessionStorage : localStorage;
}

/** @param {Line} line */
export function keep(line) {
  try {
    storageOf(line).setItem(PREFIX + line.id, JSON.stringify(line));
  } catch {
    // There is no room for it. The page can still send it while it is open.
  }
}

/** @param {Line} line */
export function discard(line) {
  storageOf(line).removeItem(PREFIX + line.id);
}

/** @param {string | null} json @returns {Line | null} */
function parse(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/** A conversation's lines. Whatever has been kept too long goes, whoever it is for. @param {string} conversation */
export function kept(conversation) {
  const lines = [];
  for (const storage of [localStorage, sessionStorage]) {
    for (const [key, json] of Object.entries(storage)) {
      if (!key.startsWith(PREFIX) && !key.startsWith(RETIRED_PREFIX)) continue;
      const line = parse(json);
      if (!(line && Date.now() - line.at < KEPT_MILLIS)) storage.removeItem(key);
      else if (line.conversation === conversation) lines.push(line);
    }
  }
  return lines;
}

/** Tells of each line that another tab keeps or discards. @param {(id: string, line: Line | null) => void} tell */
export function watchOtherTabs(tell) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) tell(key.slice(PREFIX.length), parse(newValue));
  });
}
