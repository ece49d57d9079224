// The inspector. Every panel shows the conversation as it stood after the selected turn.

import { cause, get, request, sleep } from "./api.js";
import { clearSaving, drawReload, reportMissing, reportSaving } from "./banners.js";
import { byId, h, setText } from "./dom.js";
import { FlowPanel } from "./flow.js";
import { startPicker } from "./picker.js";
import { drawSlots } from "./slots.js";
import { Timeline } from "./timeline.js";

/** @import {Conversation} from "./conversation.js" */
/** @import {InspectedProject, InspectedTurn} from "../types.js" */

const WATCH_MILLIS = 500;
/** How far back the path through a flow is traced. */
const TURNS_TRACED = 500;
const PROJECT = "page/inspector/project";

const log = byId("log", HTMLElement);
const latest = byId("latest", HTMLButtonElement);
const earlierTurns = byId("earlier-turns", HTMLButtonElement);
const save = byId("save", HTMLButtonElement);
const allSlots = byId("all-slots", HTMLInputElement);

/** @param {Conversation<InspectedTurn>} conversation */
export async function startInspector(conversation) {
  /** @type {InspectedProject} */
  let project = await get(PROJECT);
  /** Where the selected turn starts, unless the panels follow the latest. @type {number | undefined} */
  let pinned;
  /** Where the latest turn starts. @type {number | undefined} */
  let newest;
  const wasAskedFor = new URLSearchParams(location.search).get("conversation") === conversation.id;
  const flow = new FlowPanel();
  const timeline = new Timeline(select);

  /** @param {number} [start] */
  function select(start) {
    pinned = start === conversation.turns.at(-1)?.start ? undefined : start;
    draw();
  }

  function draw() {
    const { turns, firstDrawn } = conversation;
    const past = pinned === undefined ? -1 : turns.findLastIndex((turn) => turn.start === pinned);
    const end = past < 0 ? turns.length : past + 1;
    const shown = turns.slice(Math.max(0, end - TURNS_TRACED), end);
    // The selected turn stays, however many come after it.
    const first = past < 0 ? firstDrawn : Math.min(past, firstDrawn);
    // Under --watch, the latest turn goes with the files as they are, so that an edit shows at once.
    flow.draw(project, shown, past < 0 && project.reloads ? null : (shown.at(-1)?.version ?? null));
    drawSlots(project, shown.at(-1), allSlots.checked);
    timeline.draw(turns, first, shown.at(-1));
    earlierTurns.hidden = first === 0;
    latest.hidden = past < 0;
    setText(latest, `Turn ${end} of ${turns.length} · Back to latest`);
    log.querySelector(".selected")?.classList.remove("selected");
    log.querySelector(`[data-start="${pinned}"]`)?.classList.add("selected");
    save.disabled = turns.length === 0;
    reportMissing(wasAskedFor && turns.length === 0 && !conversation.problem ? conversation.id : null);
    // What was said of saving it was said of a shorter conversation.
    if (newest !== turns.at(-1)?.start) clearSaving();
    newest = turns.at(-1)?.start;
  }

  async function readProject() {
    /** @type {InspectedProject} */
    const fresh = await get(PROJECT).catch(() => project);
    if (JSON.stringify(fresh) === JSON.stringify(project)) return;
    if (fresh.reloads?.count !== project.reloads?.count) clearSaving();
    project = fresh;
    drawReload(project);
    draw();
    await conversation.update(true);
  }

  async function watch() {
    for (;;) {
      await sleep(WATCH_MILLIS);
      if (project.reloads && !document.hidden) await readProject();
    }
  }

  conversation.addEventListener("change", draw);
  conversation.addEventListener("connect", () => {
    // The server may have been started again on other files.
    flow.redraw();
    readProject();
  });
  earlierTurns.addEventListener("click", () => conversation.drawEarlier());
  allSlots.addEventListener("change", draw);
  latest.addEventListener("click", () => {
    select();
    byId("canvas", HTMLElement).focus();
  });
  byId("composer", HTMLElement).addEventListener("submit", () => select());
  log.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || target.closest("a") || !getSelection()?.isCollapsed) return;
    const start = target.closest("article")?.dataset.start;
    select(start && !target.closest("button") ? Number(start) : undefined);
  });
  save.addEventListener("click", () => saveAsTest(conversation.id));

  document.body.classList.add("inspector");
  startViews();
  startPicker(conversation.id);
  drawReload(project);
  draw();
  watch();
}

/** On a narrow screen the panels take turns. */
function startViews() {
  const buttons = byId("views", HTMLElement).querySelectorAll("button");
  const phone = matchMedia("(width < 760px)");
  /** @param {string} view */
  const show = (view) => {
    document.body.dataset.view = view;
    for (const button of buttons) button.ariaPressed = String(button.value === view);
  };
  for (const button of buttons) button.addEventListener("click", () => show(button.value));
  // Anywhere else, the chat is always in view.
  const reset = () => show(phone.matches ? "chat" : "flow");
  phone.addEventListener("change", reset);
  reset();
}

/** @param {string} id */
async function saveAsTest(id) {
  clearSaving();
  try {
    const response = await request(`page/inspector/conversations/${encodeURIComponent(id)}/test`);
    const file = await response.blob();
    const href = URL.createObjectURL(file);
    const download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    h("a", { href, download }).click();
    URL.revokeObjectURL(href);
    if (!response.headers.has("Baton-Shortened")) return;
    const comment = /^(# .*\n)*/.exec(await file.text())?.[0] ?? "";
    reportSaving("warning", "The saved test is shorter than the conversation.", comment.replace(/^# /gm, ""));
  } catch (error) {
    reportSaving("problem", "The conversation was not saved as a test.", cause(error));
  }
}
