import assert from "node:assert/strict";

import { browse, open, say, url } from "./page.mjs";

await browse({}, async (page) => {
  await open(page, url);
  const sent = page.waitForRequest("**/page/messages");
  await say(page, "/loan", "How long?");
  const { sender } = (await sent).postDataJSON();
  await page.goto("about:blank");
  for (const message of ["/SetSlots(term=72)", ...Array(128).fill("/hello")]) {
    await page.request.post(`${url}/webhooks/rest/webhook`, { data: { sender, message } });
  }

  const read = page.waitForResponse("**/page/conversations/*?last=*");
  await open(page, url);
  assert.equal((await (await read).json()).length, 101);
  assert.equal(await page.locator("#log article").count(), 100);

  const earlier = page.getByRole("button", { name: "Show earlier messages" });
  await earlier.click();
  await earlier.waitFor({ state: "hidden" });
  const said = await page.locator("#log .user").allTextContents();
  assert.deepEqual([said.length, ...said.slice(0, 3)], [130, "/loan", "72 months", "/hello"]);
});
