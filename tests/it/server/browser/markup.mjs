import assert from "node:assert/strict";

import { browse, open, say, url } from "./page.mjs";

const SCRIPT = "<script>window.ran = 1</script>";

// With the page's policy out of the way, only escaping stands between the text and the page.
await browse({ bypassCSP: true }, async (page) => {
  await Promise.all([page.waitForResponse("**/messages?*"), open(page, url)]);
  // The agent's progress may be on the page for only a moment.
  await page.locator("#status").evaluate((status) => {
    window.statuses = [];
    new window.MutationObserver(() => window.statuses.push(status.textContent)).observe(status, { childList: true });
  });
  await say(page, `${SCRIPT} <img src=x onerror='window.ran = 1'> Which car?`, SCRIPT);
  await page.waitForFunction((text) => window.statuses.some((it) => it.includes(text)), SCRIPT);
  assert.equal(await page.locator(".assistant strong").textContent(), "Try");

  for (const call of await page.locator("#turns summary").all()) await call.click();
  await page.getByRole("button", { name: "Conversations", exact: true }).click();
  for (const place of [".user", "#turns pre", "#values", "#found"]) {
    await page.locator(place, { hasText: SCRIPT }).first().waitFor();
  }
  assert.equal(await page.locator("main :is(script, img), dialog :is(script, img), [href^=javascript]").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
