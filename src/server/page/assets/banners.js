// What the inspector says above its panels. Each banner has its own subject, so none hides another.

import { byId, h } from "./dom.js";

/** @import {Diagnostic, InspectedProject} from "../types.js" */

const reloaded = byId("reloaded", HTMLElement);
const problems = byId("problems", HTMLElement);
const warnings = byId("warnings", HTMLDetailsElement);
const saved = byId("saved", HTMLElement);
const missing = byId("missing", HTMLElement);

/** The warnings of the last good edit, but for their lines, which move. @type {Set<string> | undefined} */
let known;

/** @param {Diagnostic[]} found */
function listed(found) {
  const items = found.map(({ file, line, column, severity, message, help, source }) => {
    const place = [file, line, column].filter(Boolean).join(":");
    const what = h("p", "", h("code", "place", place), ` ${severity}: ${message}`);
    return h("li", "", what, source && h("pre", "", source), h("p", "help", help));
  });
  return h("ul", "", ...items);
}

/** @param {InspectedProject} project */
export function drawReload({ reloads }) {
  const found = reloads?.problems ?? [];
  const errors = found.filter(({ severity }) => severity === "error");
  const isBroken = errors.length > 0;
  const [text, state] = isBroken ? ["Edit not applied", "broken"] : [reloads?.count ? "Reloaded" : "Watching", "fine"];
  reloaded.replaceChildren(reloads ? h("span", state, text) : "");
  problems.hidden = !isBroken;
  problems.replaceChildren(h("h2", "", "The latest edit has mistakes, so the last good project is still running."), listed(errors));

  // A broken edit's warnings may only follow from its errors.
  warnings.hidden = isBroken || found.length === 0;
  if (isBroken) return;
  const key = (/** @type {Diagnostic} */ { file, message }) => `${file} ${message}`;
  const isNew = (/** @type {Diagnostic} */ warning) => Boolean(known && !known.has(key(warning)));
  const heading = `The project has ${found.length} ${found.length === 1 ? "warning" : "warnings"}`;
  warnings.replaceChildren(h("summary", "", heading), listed([...found.filter(isNew), ...found.filter((it) => !isNew(it))]));
  warnings.open ||= found.some(isNew);
  known = new Set(found.map(key));
}

/** @param {"problem" | "warning"} kind @param {string} heading @param {string} text */
export function reportSaving(kind, heading, text) {
  const dismiss = h("button", { type: "button", onclick: clearSaving }, "Dismiss");
  saved.replaceChildren(dismiss, h("h2", "", heading), h("p", "", text));
  Object.assign(saved, { className: `banner ${kind}`, hidden: false });
}

export function clearSaving() {
  saved.hidden = true;
}

/** @param {string | null} id Of a conversation that was asked for, and is not in the store. */
export function reportMissing(id) {
  if (missing.hidden === (id === null)) return;
  missing.hidden = id === null;
  const why = "Its id may be mistyped, or it may have been deleted. If it starts, it will show here.";
  missing.replaceChildren(h("h2", "", "There is no conversation ", h("code", "", id)), h("p", "", why));
}
