// The flow panel: which flow to draw, the stack under it, and the zoom.

import { cause, get } from "./api.js";
import { byId, h } from "./dom.js";
import { Drawing } from "./graph.js";

/** @import {InspectedFrame, InspectedProject, InspectedTurn} from "../types.js" */

const ZOOM_STEP = 1.25;
/** A graph shrinks to the panel's width, but only so far that it can still be read. */
const LEGIBLE = 0.8;

const canvas = byId("canvas", HTMLElement);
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
  /** @type {Drawing | undefined} */
  #drawing;
  /** Set once the designer has zoomed. @type {number | undefined} */
  #scale;

  constructor() {
    flows.addEventListener("change", () => this.#show(flows.value));
    const zoom = (/** @type {number} */ by) => this.#resize(Math.min(2, (this.#drawing?.scale ?? 1) * by));
    byId("zoom-in", HTMLElement).addEventListener("click", () => zoom(ZOOM_STEP));
    byId("zoom-out", HTMLElement).addEventListener("click", () => zoom(1 / ZOOM_STEP));
    byId("zoom-fit", HTMLElement).addEventListener("click", () => {
      this.#resize(this.#drawing?.scaleToFit(canvas.clientWidth, canvas.clientHeight));
    });
    new ResizeObserver(() => this.#resize(this.#scale)).observe(canvas, { box: "border-box" });
  }

  /** Has each flow laid out again when it is next shown. */
  forget() {
    this.#drawings.clear();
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
      this.forget();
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
    if (flows.value !== id || version !== this.#version) return;
    if (drawing instanceof HTMLElement) {
      this.#drawings.delete(route);
      this.#drawing = undefined;
      return canvas.replaceChildren(drawing);
    }
    if (drawing !== this.#drawing) canvas.replaceChildren(drawing.element);
    if (id !== this.#drawing?.flow) this.#scale = undefined;
    this.#drawing = drawing;
    drawing.mark(this.#turns);
    this.#resize(this.#scale);
  }

  /** @param {number | undefined} scale */
  #resize(scale) {
    const drawing = this.#drawing;
    this.#scale = scale;
    if (!drawing || canvas.clientWidth === 0) return;
    drawing.resize(scale ?? Math.max(LEGIBLE, drawing.scaleToFit(canvas.clientWidth, Infinity)));
    const [node, view] = [drawing.focus().getBoundingClientRect(), canvas.getBoundingClientRect()];
    canvas.scrollBy(node.x + (node.width - view.width) / 2 - view.x, node.y + (node.height - view.height) / 2 - view.y);
  }
}
