import assert from "node:assert/strict";

import { browse, fitsItsWidth, open, standsAt, tabTo, url } from "./page.mjs";

await browse({}, async (page) => {
  const press = async (element) => {
    await tabTo(page, element);
    await page.keyboard.press("Enter");
  };
  await open(page, `${url}/?token=sesame`);
  assert.doesNotMatch(page.url(), /sesame/);

  await press(page.getByRole("button", { name: "Conversations", exact: true }));
  await page.keyboard.type("table");
  await page.keyboard.press("Enter");
  await page.locator("#visited", { hasText: "table 7/<b>" }).waitFor();
  assert.equal(await page.getByLabel("Message").isVisible(), false);
  await standsAt(page, "order", "card");

  await tabTo(page, page.locator("#turns .turn").last());
  await page.keyboard.press("ArrowUp");
  await standsAt(page, "order", "size");
  await press(page.getByRole("button", { name: "Back to latest" }));
  await standsAt(page, "order", "card");

  await page.setViewportSize({ width: 360, height: 640 });
  for (const view of ["flow", "timeline", "slots", "chat"]) {
    await press(page.locator(`#views [value=${view}]`));
    await page.locator(`#${view}`).waitFor();
    assert.ok(await fitsItsWidth(page), view);
  }
});
