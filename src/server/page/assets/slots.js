// The slots after a turn, with those that it changed first.

import { byId, h } from "./dom.js";
import { inline } from "./json.js";

/** @import {InspectedProject, InspectedTurn} from "../types.js" */

const values = byId("values", HTMLElement);

/** @param {InspectedProject} project @param {InspectedTurn | undefined} turn @param {boolean} all Empty and built-in slots too. */
export function drawSlots(project, turn, all) {
  // The turn may have run on a version with other slots.
  const builtIn = new Set(project.slots.filter((slot) => slot.built_in).map((slot) => slot.name));
  const names = new Set([...project.slots.map((slot) => slot.name), ...Object.keys({ ...turn?.slots, ...turn?.before })]);
  const slots = Array.from(names, (name) => ({
    name,
    built_in: builtIn.has(name),
    value: turn && Object.hasOwn(turn.slots, name) ? turn.slots[name] : null,
    before: turn && Object.hasOwn(turn.before, name) ? turn.before[name] : undefined,
  }));
  const shown = slots.filter(({ built_in, value, before }) => all || before !== undefined || (!built_in && value !== null));
  shown.sort((one, other) => Number(one.before === undefined) - Number(other.before === undefined));
  const rows = shown.map(({ name, value, before }) => {
    const change = before !== undefined && (before === null ? "new" : value === null ? "cleared" : "changed");
    const was = before !== undefined && before !== null && h("del", "", inline(before));
    const now = change !== "cleared" && inline(value);
    return h("div", change || "", h("dt", "", name), h("dd", "", was, now, change && h("mark", "", change)));
  });
  values.replaceChildren(...rows);
}
