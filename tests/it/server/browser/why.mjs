import assert from "node:assert/strict";

import { browse, fitsItsWidth, open, say, url } from "./page.mjs";

await browse({}, async (page) => {
  const shows = (kind, hasText) => page.locator(`.story ${kind}`, { hasText }).waitFor();
  await open(page, url);

  await say(page, "I want a table for tonight", "How many?");
  await shows(".near:first-child", /book\d+like “/);

  await say(page, "12", "Please phone us.");
  await shows("> .rejection", "slots.guests > 10 holds");

  await say(page, "/SetSlots(member=true)", "How many?");
  await shows("> .dropped", /set slot member true.*controlled/);
  await shows(".command.dropped", "set slot member true");
  assert.equal(await page.locator("#turns .badge.dropped").count(), 1);

  await page.setViewportSize({ width: 360, height: 640 });
  await page.locator("#views [value=timeline]").click();
  assert.ok(await fitsItsWidth(page));
});
