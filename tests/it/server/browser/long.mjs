import assert from "node:assert/strict";

import { browse, open, standsAt, url } from "./page.mjs";

await browse({}, async (page) => {
  const drawn = () => Promise.all(["#log article", "#turns .turn"].map((it) => page.locator(it).count()));
  await open(page, `${url}/?conversation=regular`);
  assert.deepEqual(await drawn(), [100, 100]);
  assert.equal(await page.locator("#turns .number").first().textContent(), "31");
  await standsAt(page, "order", "size");

  // The selected turn outlasts the new one that would have pushed it out.
  await page.locator("#turns .turn").first().click();
  await page.request.post(`${url}/webhooks/rest/webhook`, { data: { sender: "regular", message: "/order" } });
  await page.getByRole("button", { name: "Turn 31 of 131" }).waitFor();
  assert.deepEqual(await drawn(), [100, 101]);

  await page.getByRole("button", { name: "Show earlier messages" }).click();
  assert.deepEqual(await drawn(), [131, 131]);
  assert.equal(await page.getByRole("button", { name: /Show earlier/ }).count(), 0);
});
