import assert from "node:assert/strict";

import { browse, open, standsAt, url } from "./page.mjs";

await browse({}, async (page) => {
  const [ids, older] = [page.locator("#found code"), page.getByRole("button", { name: "Show older conversations" })];
  const missing = page.locator("#missing");
  await open(page, url);
  assert.equal(await missing.isVisible(), false);

  await page.getByRole("button", { name: "Conversations", exact: true }).click();
  for (const count of [20, 40]) {
    await ids.nth(count - 1).waitFor();
    assert.equal(await ids.count(), count);
    await older.click();
  }
  await ids.nth(44).waitFor();
  assert.equal(new Set(await ids.allTextContents()).size, 45);
  assert.equal(await older.count(), 0);
  assert.ok(await page.locator("#found a").nth(40).evaluate((it) => it === document.activeElement));

  await page.getByLabel("Find by id").fill("booth");
  await page.getByText("No conversation has “booth” in its id.").waitFor();

  await open(page, `${url}/?conversation=booth`);
  await missing.filter({ hasText: "There is no conversation booth" }).waitFor();
  await page.request.post(`${url}/webhooks/rest/webhook`, { data: { sender: "booth", message: "/order" } });
  await standsAt(page, "order", "size");
  assert.equal(await missing.isVisible(), false);
});
