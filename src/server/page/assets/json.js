// Shows JSON for reading. Unlike `JSON.stringify`, it breaks a prompt into its lines.

import { h } from "./dom.js";

const INDENT = "  ";

/** A value on one line. @param {unknown} value */
export function inline(value) {
  if (value === "••••") return h("span", { className: "json masked", title: "Sensitive" }, value);
  const text = typeof value === "object" ? JSON.stringify(value, null, 1).replace(/\n */g, " ") : JSON.stringify(value);
  return h("span", `json ${value === null ? "null" : typeof value}`, text);
}

/** @param {unknown} value @param {string} indent @returns {(Node | string)[]} */
function pieces(value, indent) {
  if (typeof value === "string" && value.includes("\n")) {
    const block = h("span", "json string lines", value);
    block.style.marginLeft = `${indent.length}ch`;
    return [block];
  }
  if (value === null || typeof value !== "object" || Object.keys(value).length === 0) return [inline(value)];
  const isList = Array.isArray(value);
  const entries = Object.entries(value).flatMap(([key, field], index, all) => {
    const isBlock = typeof field === "string" && field.includes("\n");
    const end = isBlock ? "" : index < all.length - 1 ? ",\n" : "\n";
    return [indent + INDENT, isList ? "" : h("span", "json key", `${key}: `), ...pieces(field, indent + INDENT), end];
  });
  return [isList ? "[\n" : "{\n", ...entries, indent + (isList ? "]" : "}")];
}

/** @param {unknown} value */
export function block(value) {
  const pre = h("pre", { tabIndex: 0 });
  for (const piece of pieces(value, "")) pre.append(piece);
  return pre;
}
