import assert from "node:assert/strict";

import { browse, fitsItsWidth, hears, open, say, stored, tabTo, url } from "./page.mjs";

// As a visitor from another machine, whose word for an id is not taken.
const extraHTTPHeaders = { "X-Forwarded-For": "192.0.2.1" };

await browse({ viewport: { width: 360, height: 640 }, colorScheme: "dark", extraHTTPHeaders }, async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open(page, url);
  assert.equal(await page.getByRole("button", { name: "Save as test" }).isVisible(), false);
  assert.equal(await page.locator("#views").isVisible(), false);

  await page.getByText("The inspector needs the operators' token").waitFor();

  await say(page, "/order", "Which size?");
  assert.equal(await page.locator(".assistant strong").textContent(), "size");
  assert.equal(await page.locator(".choices span").textContent(), "<b>Menu</b>");
  await tabTo(page, page.getByRole("button", { name: "Large", disabled: false }));
  await page.keyboard.press("Enter");
  await hears(page, "card number");
  await say(page, "4111 1111", "It goes on 4111 1111.");
  assert.equal(await page.locator(".user").last().textContent(), "4111 1111");
  assert.ok(await fitsItsWidth(page));

  await open(page, `${url}/?token=guess`);
  await page.getByText("The token was refused").waitFor();
  await hears(page, "It goes on ••••.");
  assert.doesNotMatch(await stored(page), /4111 1111/);
  assert.deepEqual(await page.locator(".user").allTextContents(), ["/order", "Large", "••••"]);
  const dark = await background();
  await page.emulateMedia({ colorScheme: "light" });
  assert.notEqual(await background(), dark);
});
