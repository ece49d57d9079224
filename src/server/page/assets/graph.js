// Draws a flow that the server has laid out, and marks the way that a conversation took through it.

import { svg } from "./dom.js";

/** @import {FlowLayout, InspectedTurn, PlacedEdge, PlacedNode} from "../types.js" */
/** @typedef {{step: string, by?: PlacedEdge}} Visit */

// The server leaves this much room for each line of text.
const LINE = 14;
const ARROW = 6;

/**
 * The steps of the flow's latest run, and the edges between them.
 * @param {string} flow @param {FlowLayout} graph @param {InspectedTurn[]} turns
 */
function pathTaken(flow, graph, turns) {
  /** @type {Visit[]} */
  let path = [];
  /** @type {{branch?: number, failed?: boolean}} */
  let leaving = {};
  /** @param {string} step */
  const enter = (step) => {
    const ways = graph.edges.filter(({ from, to }) => from === path.at(-1)?.step && to === step);
    const fits = (/** @type {PlacedEdge} */ { on_failure, branch }) =>
      on_failure === Boolean(leaving.failed) && branch === (leaving.branch ?? branch);
    const by = ways.find(fits) ?? ways[0];
    const earlier = path.findIndex((visit) => visit.step === step);
    // Only a correction goes back by no edge, and it undoes what came after.
    if (!by && earlier >= 0) path.length = earlier + 1;
    else if (by || step !== "END") path.push({ step, by });
    leaving = {};
  };
  // A branch's number means nothing in a flow that has been edited since.
  const alike = turns.filter(({ fingerprints }) => (fingerprints[flow] ?? graph.fingerprint) === graph.fingerprint);
  for (const happening of alike.flatMap((turn) => turn.happenings)) {
    if (!("flow" in happening) || happening.flow !== flow) continue;
    if (happening.kind === "step") enter(happening.step);
    else if (happening.kind === "branch") leaving = { branch: happening.branch };
    else if (happening.kind === "failure") leaving = { failed: true };
    else if (happening.change === "completed") enter("END");
    else if (["started", "restarted"].includes(happening.change)) [path, leaving] = [[{ step: "START" }], {}];
  }
  return path;
}

/** @param {{width: number, height: number}} size @param {number} radius */
function rectangle({ width, height }, radius) {
  return svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: radius });
}

/** @param {PlacedNode} node */
function drawNode(node) {
  const { id, kind, name, marks, x, y, height } = node;
  const place = { class: `node ${kind}`, transform: `translate(${x} ${y})`, "data-step": id };
  const title = svg("title", {}, `Step ${id}`);
  const texts = [...name, ...marks];
  if (texts.length === 0) return svg("g", place, title, rectangle(node, height / 2), svg("text", { class: "kind" }, kind));
  const top = 12 - height / 2;
  const lines = texts.map((text, index) =>
    svg("text", { class: index < name.length ? "name" : "mark", y: top + 2 + (index + 1) * LINE }, text),
  );
  return svg("g", place, title, rectangle(node, 9), svg("text", { class: "kind", y: top }, kind), ...lines);
}

/** A curve that turns at each point without touching it, and an arrowhead. @param {PlacedEdge} edge */
function drawEdge({ points, on_failure }) {
  const [first, ...rest] = points;
  const bends = rest.map(([x, y], index) => {
    const next = rest[index + 1];
    if (!next) return `L${x} ${y}`;
    return `Q${x} ${y} ${(x + next[0]) / 2} ${(y + next[1]) / 2}`;
  });
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const head = { d: `M0 0l${-ARROW} ${ARROW / 2}v${-ARROW}z`, transform: `translate(${x} ${y}) rotate(${degrees})` };
  const line = svg("path", { class: "line", d: `M${first.join(" ")}${bends.join("")}` });
  return svg("g", { class: on_failure ? "edge failure" : "edge" }, line, svg("path", { class: "head", ...head }));
}

/** @param {PlacedEdge} edge */
function drawLabel({ label, on_failure }) {
  if (!label) return null;
  const lines = label.lines.map((line, index) => svg("text", { y: (index - (label.lines.length - 1) / 2) * LINE }, line));
  const place = { class: on_failure ? "label failure" : "label", transform: `translate(${label.x} ${label.y})` };
  return svg("g", place, rectangle(label, 6), ...lines);
}

export class Drawing {
  scale = 1;
  #graph;
  #nodes;
  #edges;
  /** The step that the conversation is at, or ended at. */
  last = "START";

  /** @param {string} flow @param {FlowLayout} graph */
  constructor(flow, graph) {
    this.flow = flow;
    this.#graph = graph;
    this.#nodes = new Map(graph.nodes.map((node) => [node.id, drawNode(node)]));
    this.#edges = graph.edges.map((edge) => ({ edge, line: drawEdge(edge), label: drawLabel(edge) }));
    const layers = [...this.#edges.map(({ line }) => line), ...this.#edges.map(({ label }) => label)];
    const frame = { role: "img", viewBox: `0 0 ${graph.width} ${graph.height}`, "data-flow": flow };
    this.element = svg("svg", frame, ...layers, ...this.#nodes.values());
  }

  /** @param {InspectedTurn[]} turns Up to the selected one. */
  mark(turns) {
    const path = pathTaken(this.flow, this.#graph, turns);
    const current = turns.at(-1)?.stack.findLast((level) => level.flow === this.flow)?.step;
    const [steps, edges] = [new Set(path.map(({ step }) => step)), new Set(path.map(({ by }) => by))];
    for (const [id, node] of this.#nodes) {
      node.classList.toggle("taken", steps.has(id));
      node.classList.toggle("current", id === current);
    }
    for (const { edge, line, label } of this.#edges) {
      for (const part of [line, label]) part?.classList.toggle("taken", edges.has(edge));
    }
    this.last = current ?? path.at(-1)?.step ?? "START";
    const said = (/** @type {string} */ step) => this.#graph.nodes.find(({ id }) => id === step)?.name.join(" ") || step;
    const way = path.length > 0 ? `Path taken: ${path.map(({ step }) => said(step)).join(", ")}.` : "";
    this.element.ariaLabel = `The flow ${this.flow}. ${current ? `Now at ${said(current)}.` : "Not running."} ${way}`;
  }

  /** The node to keep in view. */
  focus() {
    return this.#nodes.get(this.last) ?? this.element;
  }

  /** @param {number} width @param {number} height */
  scaleToFit(width, height) {
    return Math.min(1, width / this.#graph.width, height / this.#graph.height);
  }

  /** @param {number} scale */
  resize(scale) {
    this.scale = scale;
    this.element.setAttribute("width", String(Math.floor(this.#graph.width * scale)));
    this.element.setAttribute("height", String(Math.floor(this.#graph.height * scale)));
  }
}
