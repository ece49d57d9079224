import assert from "node:assert/strict";

import { browse, hears, open, say, url, write } from "./page.mjs";

await browse({ timezoneId: "Asia/Tokyo" }, async (first) => {
  // The first tab hears of nothing but its own turns, like one that has been asleep.
  await first.route("**/messages?*", () => {});
  await open(first, url);
  const sent = first.waitForRequest("**/page/messages");
  await say(first, "/transfer", "To whom?");
  const { sender, seen, metadata } = (await sent).postDataJSON();
  assert.deepEqual({ seen, metadata }, { seen: 0, metadata: { timezone: "Asia/Tokyo" } });
  await open(first, url);
  await say(first, "Ada", "Pay Ada?");

  const sayElsewhere = (message) => first.request.post(`${url}/webhooks/rest/webhook`, { data: { sender, message } });
  await sayElsewhere("/SetSlots(recipient=Bo)");
  await write(first, "yes");
  await hears(first, "no longer open");
  await first.locator("#status:not(.busy)").waitFor({ state: "attached" });
  await hears(first, "Pay Bo?");

  // A yes that waits in the outbox is still for Bo, although the page has shown Cy by the time it arrives.
  await first.route("**/page/messages", (route) => route.abort());
  await write(first, "yes");
  await first.getByText("Trying again").waitFor();
  await sayElsewhere("/SetSlots(recipient=Cy)");
  await open(first, url);
  await first.getByText("Pay Cy?").first().waitFor();
  await first.unroute("**/page/messages");
  await hears(first, "no longer open");

  const second = await first.context().newPage();
  await open(second, url);
  await hears(second, "no longer open");
  await second.locator("#status:not(.busy)").waitFor({ state: "attached" });
  await say(second, "yes", "Paid Cy.");
});
