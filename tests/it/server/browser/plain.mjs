import assert from "node:assert/strict";

import { browse, fitsItsWidth, hears, open, say, tabTo, url } from "./page.mjs";

await browse({ viewport: { width: 360, height: 640 }, colorScheme: "dark" }, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open(page, url);
  assert.equal(await page.getByRole("button", { name: "Save as test" }).isVisible(), false);
  assert.equal(await page.locator("#views").isVisible(), false);

  await say(page, "/order", "Which size?");
  assert.equal(await page.locator(".assistant strong").textContent(), "size");
  assert.equal(await page.locator(".choices span").textContent(), "<b>Menu</b>");
  await tabTo(page, page.getByRole("button", { name: "Large" }));
  await page.keyboard.press("Enter");
  await hears(page, "card number");
  await say(page, "4111 1111", "One large coffee is coming.");
  assert.ok(await fitsItsWidth(page));

  await open(page, url);
  assert.deepEqual(await page.locator(".user").allTextContents(), ["/order", "Large", "••••"]);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  assert.notEqual(await background(), dark);
});
