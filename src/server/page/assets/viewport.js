// Zooms and pans the graph. The view follows the current step until the designer moves it, and then stays
// where it was put until the conversation goes to another step.

import { byId } from "./dom.js";

/** @import {Drawing} from "./graph.js" */
/** @typedef {{x: number, y: number}} Point */

const ZOOM_STEP = 1.25;
const LARGEST = 2;
const SMALLEST = 0.25;
/** A graph shrinks to the panel's width, but only so far that it can still be read. */
const LEGIBLE = 0.8;
/** How far a wheel turns for one step of zoom. */
const WHEEL_PIXELS = 40;

const canvas = byId("canvas", HTMLElement);

/** The middle of what the scroll bars leave. @returns {Point} */
function middle() {
  const { x, y } = canvas.getBoundingClientRect();
  return { x: x + canvas.clientWidth / 2, y: y + canvas.clientHeight / 2 };
}

export class Viewport {
  /** @type {Drawing | undefined} */
  #drawing;
  /** Where the conversation stood when it was last shown. */
  #at = { step: "", cursor: 0 };
  /** Set once the designer has zoomed or moved the view. @type {number | undefined} */
  #scale;
  #follows = true;

  constructor() {
    byId("zoom-in", HTMLElement).addEventListener("click", () => this.#zoom(ZOOM_STEP, middle()));
    byId("zoom-out", HTMLElement).addEventListener("click", () => this.#zoom(1 / ZOOM_STEP, middle()));
    byId("zoom-fit", HTMLElement).addEventListener("click", () => {
      this.#scale = this.#fitted();
      this.#place();
    });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => this.#drag(event));
    canvas.addEventListener("keydown", ({ key }) => /^(Arrow|Page|Home|End)/.test(key) && this.#hold());
    new ResizeObserver(() => this.#place()).observe(canvas, { box: "border-box" });
  }

  /** @param {Drawing} drawing @param {number} cursor The end of the turns that it is marked with. */
  show(drawing, cursor) {
    const before = this.#drawing;
    // An edit can take the step away, but that is no move.
    const hasMoved = drawing.last !== this.#at.step && cursor !== this.#at.cursor;
    if (drawing.flow !== before?.flow) this.#scale = undefined;
    if (drawing.flow !== before?.flow || hasMoved) this.#follows = true;
    [this.#drawing, this.#at] = [drawing, { step: drawing.last, cursor }];
    if (drawing !== before) {
      // With no size of its own, it would scroll the view back to the corner.
      drawing.resize(before?.scale ?? 1);
      canvas.replaceChildren(drawing.element);
    }
    this.#place();
  }

  /** Shows this in place of a graph. @param {HTMLElement} message */
  say(message) {
    this.#drawing = undefined;
    canvas.replaceChildren(message);
  }

  #place() {
    const drawing = this.#drawing;
    if (!drawing || canvas.clientWidth === 0) return;
    drawing.resize(this.#scale ?? Math.max(LEGIBLE, drawing.scaleToFit(canvas.clientWidth, Infinity)));
    if (!this.#follows) return;
    const [node, view] = [drawing.focus().getBoundingClientRect(), middle()];
    canvas.scrollBy(node.x + node.width / 2 - view.x, node.y + node.height / 2 - view.y);
  }

  /** The scale at which all of it is in view, and so needs no scroll bars. */
  #fitted() {
    const { width, height } = canvas.getBoundingClientRect();
    return this.#drawing?.scaleToFit(width, height) ?? 1;
  }

  #hold() {
    [this.#follows, this.#scale] = [false, this.#drawing?.scale];
  }

  /** @param {number} by @param {Point} anchor What is under it stays there. */
  #zoom(by, { x, y }) {
    const drawing = this.#drawing;
    if (!drawing) return;
    const before = drawing.element.getBoundingClientRect();
    drawing.resize(Math.min(LARGEST, Math.max(drawing.scale * by, Math.min(SMALLEST, this.#fitted()))));
    const after = drawing.element.getBoundingClientRect();
    canvas.scrollBy(
      after.x + ((x - before.x) * after.width) / before.width - x,
      after.y + ((y - before.y) * after.height) / before.height - y,
    );
    this.#hold();
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return this.#hold();
    event.preventDefault();
    this.#zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / WHEEL_PIXELS)), event);
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    this.#hold();
    const onScrollBar = press.target === canvas && (press.offsetX >= canvas.clientWidth || press.offsetY >= canvas.clientHeight);
    // A finger scrolls it already.
    if (!this.#drawing || press.button !== 0 || press.pointerType === "touch" || onScrollBar) return;
    const [left, top] = [canvas.scrollLeft + press.x, canvas.scrollTop + press.y];
    const move = (/** @type {PointerEvent} */ { x, y }) => canvas.scrollTo(left - x, top - y);
    canvas.setPointerCapture(press.pointerId);
    canvas.addEventListener("pointermove", move);
    canvas.addEventListener("lostpointercapture", () => canvas.removeEventListener("pointermove", move), { once: true });
  }
}
