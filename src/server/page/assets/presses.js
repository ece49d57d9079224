// Ignores a press that cannot have been meant: one on a control that has only just appeared or moved.
// The second half of a double tap would otherwise answer a question that nobody has read.

/** Longer than the gap in a double tap, and shorter than it takes to read a question. */
export const SETTLE_MILLIS = 600;
const CONTROLS = "button:enabled, .choices a";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} control */
function hold(control) {
  clearTimeout(timers.get(control));
  control.ariaDisabled = "true";
  timers.set(control, setTimeout(() => (control.ariaDisabled = null), SETTLE_MILLIS));
}

/** Guards the controls within an element. A held one is `aria-disabled`, which leaves it the focus. */
export class PressGuard {
  #area;
  /** Whether the press that is under way began too soon, however late it ends. */
  #beganEarly = false;

  /** @param {HTMLElement} area */
  constructor(area) {
    this.#area = area;
    area.addEventListener("pointerdown", (event) => (this.#beganEarly = isHeld(event)), true);
    area.addEventListener("keydown", (event) => (this.#beganEarly = isHeld(event) || event.repeat), true);
    area.addEventListener("click", (event) => this.#judge(event), true);
  }

  /** Makes a change to the page, and holds each control that it shows, enables or moves. @param {() => void} change */
  across(change) {
    const before = this.#places();
    change();
    for (const [control, place] of this.#places()) if (place !== before.get(control)) hold(control);
  }

  holdAll() {
    for (const control of this.#places().keys()) hold(control);
  }

  #places() {
    const places = new Map();
    for (const control of this.#area.querySelectorAll(CONTROLS)) {
      const { x, y, width } = control.getBoundingClientRect();
      if (width > 0) places.set(control, `${Math.round(x)} ${Math.round(y)}`);
    }
    return places;
  }

  /** @param {PointerEvent} event */
  #judge(event) {
    // Someone who clicks slowly has told their system how long a double click takes.
    const isSecondClick = event.pointerType === "mouse" && event.detail > 1;
    const isUnmeant = this.#beganEarly || isSecondClick || isHeld(event);
    this.#beganEarly = false;
    const control = controlOf(event);
    if (!control || !isUnmeant) return;
    event.preventDefault();
    event.stopPropagation();
    // So a run of taps never gets through, however long it is.
    hold(control);
  }
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {Event} event */
function isHeld(event) {
  return controlOf(event)?.ariaDisabled === "true";
}
