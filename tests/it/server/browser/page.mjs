// What the browser scripts share: Chromium on the page, and a line to the test that runs the server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

const { chromium } = createRequire(new URL("../../../../.ci/", import.meta.url))("playwright-core");

export const url = process.argv[2];
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** Has the test do something to the server, and gives the server's address afterwards. */
export async function ask(wish) {
  console.log(wish);
  return (await answers.next()).value;
}

/** Runs `script` on a blank page. An uncaught error in the page, or a request to another host, fails it. */
export async function browse(options, script) {
  const executablePath = process.env.BATON_TEST_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const problems = [];
  try {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (thrown) => problems.push(thrown.error().stack));
    context.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) problems.push(`a request to ${request.url()}`);
    });
    await script(await context.newPage());
  } finally {
    await browser.close();
    process.stdin.destroy();
  }
  assert.deepEqual(problems, []);
}

export async function open(page, address) {
  await page.goto(address);
  await page.locator("body.ready").waitFor();
}

/** Waits until the latest turn has a reply with this text. */
export function hears(page, reply) {
  return page.locator("#log article:last-child[data-start] .assistant", { hasText: reply }).first().waitFor();
}

/** Types a message and sends it. */
export async function write(page, message) {
  await page.getByLabel("Message").fill(message);
  await page.keyboard.press("Enter");
}

/** Waits until the user's side of the chat is these messages. */
export async function shows(page, messages) {
  const isShown = (wanted) =>
    JSON.stringify(Array.from(document.querySelectorAll("#log .user"), (it) => it.textContent)) === wanted;
  await page.waitForFunction(isShown, JSON.stringify(messages)).catch(() => {});
  assert.deepEqual(await page.locator("#log .user").allTextContents(), messages);
}

/** All that the browser's storage holds for the page, as text. */
export function stored(page, storages = ["localStorage", "sessionStorage"]) {
  return page.evaluate((names) => JSON.stringify(names.map((name) => window[name])), storages);
}

/** Stops the pages' timers, which from then on run only when the script moves the clock. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
}

/** Types a message, and waits until its turn is over and has a reply with this text. */
export async function say(page, message, reply) {
  const turns = await page.locator("#log article[data-start]").count();
  await write(page, message);
  await page.locator("#log article").nth(turns).locator(".assistant", { hasText: reply }).first().waitFor();
  await page.locator("#status:not(.busy)").waitFor({ state: "attached" });
}

/** Waits until the graph is of that flow, with that step as the current one. */
export function standsAt(page, flow, step) {
  return page.locator(`#canvas svg[data-flow="${flow}"] .node.current`, { hasText: step }).waitFor();
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page, element) {
  for (let presses = 0; presses < 60; presses++) {
    if (await element.evaluate((it) => it === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`the keyboard never reaches ${element}`);
}

export function fitsItsWidth(page) {
  return page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth);
}
