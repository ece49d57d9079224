import assert from "node:assert/strict";

import { browse, hears, open, say, url, write } from "./page.mjs";

await browse({ timezoneId: "Asia/Tokyo" }, async (first) => {
  // The first tab hears of nothing but its own turns, like one that has been asleep.
  await first.route("**/messages?*", () => {});
  await open(first, url);
  const sent = first.waitForRequest("**/page/messages");
  await say(first, "/transfer", "To whom?");
  const { seen, metadata } = (await sent).postDataJSON();
  assert.deepEqual({ seen, metadata }, { seen: 0, metadata: { timezone: "Asia/Tokyo" } });
  await open(first, url);
  await say(first, "Ada", "Pay Ada?");

  const second = await first.context().newPage();
  await open(second, url);
  await say(second, "/SetSlots(recipient=Bo)", "Pay Bo?");
  await write(first, "yes");
  await hears(first, "no longer open");
  await first.locator("#status:not(.busy)").waitFor({ state: "attached" });
  await hears(first, "Pay Bo?");

  // A yes that waits in the outbox is still for Bo, although the page has shown Cy by the time it arrives.
  const loseAYes = (route) => (route.request().postDataJSON().message === "yes" ? route.abort() : route.fallback());
  await first.context().route("**/page/messages", loseAYes);
  await write(first, "yes");
  await first.getByText("Trying again").waitFor();
  const sender = (await sent).postDataJSON().sender;
  await second.request.post(`${url}/webhooks/rest/webhook`, { data: { sender, message: "/SetSlots(recipient=Cy)" } });
  await open(first, url);
  await first.getByText("Pay Cy?").first().waitFor();
  await first.context().unroute("**/page/messages");
  await hears(first, "no longer open");

  await hears(second, "no longer open");
  await second.locator("#status:not(.busy)").waitFor({ state: "attached" });
  await say(second, "yes", "Paid Cy.");
});
