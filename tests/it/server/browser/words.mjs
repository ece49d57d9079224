import assert from "node:assert/strict";

import { ask, browse, hears, open, url, write } from "./page.mjs";

const MARKUP = "<img src=x onerror='window.ran = 1'>";

await browse({ bypassCSP: true }, async (page) => {
  const writing = page.locator("#writing");
  const reads = (words) => writing.filter({ hasText: words }).waitFor();
  await Promise.all([page.waitForResponse("**/messages?*"), open(page, url)]);

  await write(page, "/ask");
  await reads("Try **the");
  await ask("let the agent go on");
  await reads(`Try **the Kia** ${MARKUP}`);
  assert.equal(await page.locator("main img").count(), 0);
  assert.doesNotMatch(await page.locator("main").ariaSnapshot(), /Kia/);
  await ask("let the agent go on");
  await hears(page, "Try the Kia");
  await writing.waitFor({ state: "hidden" });

  await write(page, "/ask");
  await reads("Perhaps");
  await ask("let the agent go on");
  await hears(page, "That failed.");
  await writing.waitFor({ state: "hidden" });

  await write(page, "/ask");
  await reads("Or else");
  await ask("kill");
  await writing.waitFor({ state: "hidden" });
});
