// The flow panel: which flow to draw, and the stack under it.

import { cause, get } from "./api.js";
import { byId, h } from "./dom.js";
import { Drawing } from "./graph.js";
import { Viewport } from "./viewport.js";

/** @import {InspectedFrame, InspectedProject, InspectedTurn} from "../types.js" */

const flows = byId("flows", HTMLSelectElement);
const stack = byId("stack", HTMLElement);

/** The top user flow, or else the last one that did anything. @param {InspectedTurn[]} turns @param {InspectedProject} project */
function activeFlow(turns, project) {
  // It may be one that the current version does not have.
  const isOwn = (/** @type {{flow: string}} */ { flow }) => !flow.startsWith("pattern_");
  const top = turns.at(-1)?.stack.findLast(isOwn);
  const moves = turns.flatMap((turn) => turn.happenings.filter((happening) => happening.kind === "flow"));
  return (top ?? moves.findLast(isOwn))?.flow ?? project.flows[0]?.id;
}

export class FlowPanel {
  /** @type {InspectedProject | undefined} */
  #project;
  /** @type {InspectedTurn[]} */
  #turns = [];
  /** Of the project that is drawn, unless that is the current one. @type {string | null} */
  #version = null;
  /** By route. @type {Map<string, Promise<Drawing>>} */
  #drawings = new Map();
  #viewport = new Viewport();

  constructor() {
    flows.addEventListener("change", () => this.#show(flows.value));
  }

  /** Has each flow laid out again, the one in view at once. */
  redraw() {
    this.#drawings.clear();
    if (flows.value) this.#show(flows.value);
  }

  /** @param {InspectedProject} project @param {InspectedTurn[]} turns Up to the selected one. @param {string | null} version */
  draw(project, turns, version) {
    const [reloaded, moved] = [project !== this.#project, turns.at(-1) !== this.#turns.at(-1)];
    if (!reloaded && !moved) return;
    const sameTurn = this.#project && turns.at(-1)?.start === this.#turns.at(-1)?.start;
    // A flow that the designer is editing stays in view when it is reloaded.
    const kept = sameTurn && (reloaded || turns.at(-1)?.millis === this.#turns.at(-1)?.millis) && flows.value;
    [this.#project, this.#turns, this.#version] = [project, turns, version];
    if (reloaded) {
      this.#drawings.clear();
      const group = (/** @type {string} */ label, /** @type {boolean} */ patterns) => {
        const listed = project.flows.filter((flow) => flow.pattern === patterns);
        return h("optgroup", { label }, ...listed.map(({ id }) => h("option", { value: id }, id)));
      };
      flows.replaceChildren(group("Flows", false), group("Patterns", true));
    }
    const levels = turns.at(-1)?.stack ?? [];
    stack.replaceChildren(...levels.toReversed().map((level) => this.#level(level)));
    this.#show(project.flows.find(({ id }) => id === kept)?.id ?? activeFlow(turns, project));
  }

  /** @param {InspectedFrame} level */
  #level({ flow, step, origin, interrupted, waiting, edited }) {
    const notes = [
      interrupted && "interrupted",
      edited && "edited since",
      origin === "call" && "called",
      waiting && `waits for ${waiting}`,
    ];
    const note = notes.filter(Boolean).join(" · ") || `at ${step}`;
    const properties = { className: origin, title: `At step ${step}`, onclick: () => this.#show(flow) };
    return h("li", "", h("button", properties, h("code", "", flow), " ", h("span", "", note)));
  }

  /** @param {string} id */
  async #show(id) {
    // A flow that only an earlier version has is listed while it is shown.
    flows.querySelector(":scope > option")?.remove();
    if (!this.#project?.flows.some((flow) => flow.id === id)) flows.prepend(h("option", { value: id }, id));
    flows.value = id;
    flows.title = this.#project?.flows.find((flow) => flow.id === id)?.description ?? "";
    const version = this.#version;
    const route = `page/inspector/flows/${encodeURIComponent(id)}${version ? `?version=${version}` : ""}`;
    const wanted = this.#drawings.get(route) ?? get(route).then((graph) => new Drawing(id, graph));
    this.#drawings.set(route, wanted);
    const drawing = await wanted.catch((error) => h("p", "empty", `This flow cannot be drawn: ${cause(error)}.`));
    if (flows.value !== id || version !== this.#version || wanted !== this.#drawings.get(route)) return;
    if (drawing instanceof HTMLElement) {
      this.#drawings.delete(route);
      return this.#viewport.say(drawing);
    }
    drawing.mark(this.#turns);
    this.#viewport.show(drawing, this.#turns.at(-1)?.cursor ?? 0);
  }
}
