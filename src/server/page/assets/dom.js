// Builds the page's elements. A string always goes in as text, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @template {Element} E @param {E} element @param {Child[]} children */
function filled(element, children) {
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {...Child} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  return filled(element, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return filled(element, children);
}

/** @template {HTMLElement} E @param {string} id @param {new () => E} type */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/**
 * Makes `children` the children of `parent`. Those that stay are not moved, so they keep their focus.
 * @param {Element} parent @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Leaves equal text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Lets the up and down arrows move between the matching elements. @param {HTMLElement} parent @param {string} selector */
export function arrowKeys(parent, selector) {
  parent.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const stops = [...parent.querySelectorAll(selector)];
    const at = stops.findIndex((stop) => stop === event.target);
    const next = step && at >= 0 && stops[at + step];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  });
}
