// Every turn, with the selected one opened to show what happened in it.

import { wording } from "./chat.js";
import { arrange, arrowKeys, byId, h } from "./dom.js";
import { block, inline } from "./json.js";

/** @import {Child} from "./dom.js" */
/** @import {Happening, InspectedCall, InspectedMatch, InspectedTurn} from "../types.js" */
/** @typedef {{item: HTMLElement, button: HTMLElement, turn?: InspectedTurn, story?: HTMLElement}} Row */

const SOURCES = {
  payload: "Taken from a button or a typed payload",
  local: "Understood locally, with no call to a model",
  model: "Understood by the model",
};

const SCALE = "A flow starts if its score, less 60% of the next one's, is 50 or more. The best is offered from 28.";

const list = byId("turns", HTMLElement);

/** @param {number | null} millis */
function duration(millis) {
  if (millis === null) return "running…";
  return millis < 1000 ? `${millis} ms` : `${(millis / 1000).toFixed(1)} s`;
}

/** @param {string} kind @param {string} verb @param {...Child} what */
function line(kind, verb, ...what) {
  return h("li", kind, h("span", "verb", verb), h("div", "", ...what));
}

/** @param {InspectedCall} call */
function callLine({ id, to, name, sent, received, verdict, millis, tokens }) {
  const used = tokens && `${tokens[0].toLocaleString()} in, ${tokens[1].toLocaleString()} out`;
  const badge = (verdict === "failed" || verdict === "unknown") && h("span", "badge bad", verdict);
  const figures = h("span", "figures", [used && `tokens ${used}`, duration(millis)].filter(Boolean).join(" · "));
  const what = h("div", "", h("code", "", name), badge, figures);
  const details = h("details", "", h("summary", "", h("span", "verb", to.replace("_", " ")), what));
  // Prompts are long, so they are drawn only when asked for.
  const fill = () => {
    details.append(h("h3", "", "Sent", id && h("code", "", id)), block(sent));
    if (verdict !== "pending") details.append(h("h3", "", "Received"), block(received));
  };
  details.addEventListener("toggle", fill, { once: true });
  return h("li", `call ${verdict}`, details);
}

/** A reason, whose parts in backticks are the project's own words. @param {string} text */
function why(text) {
  return h("p", "why", ...text.split("`").map((part, index) => (index % 2 ? h("code", "", part) : part)));
}

/** @param {InspectedMatch} match @param {number} max The score that fills a bar. */
function nearFlow({ flow, score, example, held_back }, max) {
  const bar = h("meter", { max, value: score, ariaHidden: "true" });
  const name = h("div", { title: SCALE }, h("code", "", flow), bar, h("span", "figures", String(score)));
  const like = h("p", "detail", `like “${example}”`);
  return h("div", held_back ? "near held" : "near", name, like, held_back && why(`held back: ${held_back}`));
}

/** @param {Happening} happening @param {InspectedTurn} turn */
function describe(happening, turn) {
  switch (happening.kind) {
    case "understood": {
      const { commands, intent, failure } = happening;
      const dropped = new Set(turn.happenings.map((it) => it.kind === "dropped" && it.command));
      const chip = (/** @type {string} */ text) => h("code", dropped.has(text) ? "command dropped" : "command", text);
      const meant = [intent && `/${intent}`, ...commands].map((command) => command && chip(command));
      const source = failure ? "Understood locally instead" : turn.source && SOURCES[turn.source];
      const how = h("p", "detail", commands.length || intent ? source : "No command");
      return line("understood", "commands", ...meant, failure && h("p", "reason", `The model failed: ${failure}`), how);
    }
    case "nearest": {
      const max = Math.max(100, ...happening.flows.map(({ score }) => score));
      return line("nearest", "nearest", ...happening.flows.map((match) => nearFlow(match, max)));
    }
    case "dropped":
      return line("dropped", "dropped", h("code", "", happening.command), why(happening.reason));
    case "rejection":
      return line(
        "rejection",
        "rejected",
        h("code", "", happening.slot),
        why(happening.condition ? `\`${happening.condition}\` holds` : "by a rule about a sensitive value"),
      );
    case "call":
      return callLine(happening);
    case "flow": {
      // It runs for every question, and the question itself is shown.
      if (happening.flow === "pattern_collect_information") return null;
      const isPattern = happening.flow.startsWith("pattern_");
      if (isPattern && happening.change === "completed") return null;
      return line(isPattern ? "pattern" : "flow", happening.change, h("code", "", happening.flow));
    }
    case "branch":
      return line("branch", "branch", h("code", "", `(${happening.branch + 1}) ${happening.condition ? `if ${happening.condition}` : "else"}`));
    case "failure":
      return line("failure", "failed", h("code", "", happening.step), h("p", "reason", happening.reason));
    case "slot":
      if (happening.value === null) return line("slot", "cleared", h("code", "", happening.name));
      return line("slot", "set", h("code", "", `${happening.name} `, inline(happening.value)));
    case "reply": {
      const text = h("p", { className: "detail", title: happening.text }, happening.text);
      return line("reply", "said", happening.author && h("code", "", happening.author), text);
    }
    case "note":
      return line("note", "note", happening.text);
    case "step":
      return null;
  }
}

/** @param {InspectedTurn} turn @param {InspectedTurn | undefined} previous @param {number} number */
function heading(turn, previous, number) {
  const calls = turn.happenings.filter((happening) => happening.kind === "call");
  const failed =
    calls.some(({ verdict }) => verdict === "failed" || verdict === "unknown") ||
    turn.happenings.some((it) => it.kind === "failure" || (it.kind === "understood" && it.failure));
  const tokens = calls.reduce((sum, call) => sum + (call.tokens ? call.tokens[0] + call.tokens[1] : 0), 0);
  const text = wording(turn, previous) ?? (turn.source || turn.millis === null ? "…" : "Events from an operator");
  const figures = [tokens && `${tokens.toLocaleString()} tokens`, duration(turn.millis)].filter(Boolean).join(" · ");
  return [
    h("span", "number", String(number)),
    h("span", "text", text),
    failed && h("span", "badge bad", "error"),
    turn.happenings.some(({ kind }) => kind === "dropped") && h("span", "badge dropped", "dropped"),
    turn.source && h("span", `badge ${turn.source}`, turn.source),
    h("span", { className: "figures", title: new Date(turn.at).toLocaleString() }, figures),
  ].filter((part) => part instanceof HTMLElement);
}

export class Timeline {
  /** By where the turn starts. @type {Map<number, Row>} */
  #rows = new Map();
  #select;

  /** @param {(start: number) => void} select */
  constructor(select) {
    this.#select = select;
    arrowKeys(list, ".turn");
    new ResizeObserver(() => this.#reveal()).observe(list);
  }

  /** @param {InspectedTurn[]} turns @param {number} first The first to draw. @param {InspectedTurn | undefined} selected */
  draw(turns, first, selected) {
    const earlier = this.#rows;
    this.#rows = new Map();
    let opened = false;
    const items = turns.slice(first).map((turn, offset) => {
      const index = first + offset;
      const row = earlier.get(turn.start) ?? this.#newRow(turn.start);
      this.#rows.set(turn.start, row);
      if (row.turn !== turn) row.button.replaceChildren(...heading(turn, turns[index - 1], index + 1));
      if (row.turn !== turn || turn !== selected) {
        row.story?.remove();
        row.story = undefined;
      }
      if (turn === selected && !row.story) {
        row.story = h("ol", "story", ...turn.happenings.map((happening) => describe(happening, turn)));
        row.item.append(row.story);
        opened = true;
      }
      row.turn = turn;
      row.button.ariaExpanded = String(turn === selected);
      // The list is one stop for Tab, and the arrows move within it.
      row.button.tabIndex = turn === selected ? 0 : -1;
      return row.item;
    });
    arrange(list, items);
    if (opened) this.#reveal();
  }

  #reveal() {
    const button = list.querySelector("[aria-expanded=true]");
    for (const part of [button?.parentElement, button]) part?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} start @returns {Row} */
  #newRow(start) {
    const select = () => this.#select(start);
    const button = h("button", { type: "button", className: "turn", onclick: select });
    button.addEventListener("focus", () => button.matches(":focus-visible") && select());
    return { button, item: h("li", "", button) };
  }
}
