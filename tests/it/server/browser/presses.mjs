import assert from "node:assert/strict";

import { browse, fitsItsWidth, hears, open, say, stopClock, url } from "./page.mjs";

const SETTLED = 1000;
const button = (page, name) => page.getByRole("button", { name, exact: true }).last();
const said = (page) => page.locator("#log .user").allTextContents();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function askForTheTerm(page) {
  await say(page, "/loan", "How long?");
  await page.clock.runFor(SETTLED);
  return middleOf(button(page, "72 months"));
}

/** Waits until "Yes, apply" can be pressed but for its hold, and checks that it is at this point. */
async function yesAppearsAt(page, point) {
  await page.locator("#log button:enabled", { hasText: "Yes, apply" }).waitFor();
  assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).textContent, point), "Yes, apply");
}

await browse({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }, async (page) => {
  /** A tap's click comes a little after the finger has lifted. */
  async function tap(point) {
    await page.evaluate(() => {
      window.clicked = new Promise((resolve) => window.addEventListener("click", () => resolve(), true));
    });
    await page.touchscreen.tap(...point);
    await page.evaluate(() => window.clicked);
  }
  await stopClock(page);
  await open(page, url);
  const point = await askForTheTerm(page);
  for (const target of await page.locator(":is(button, input, .choices a):visible").all()) {
    const { width, height } = await target.boundingBox();
    assert.ok(width >= 44 && height >= 44, `${await target.evaluate((it) => it.outerHTML)} is ${width} by ${height}`);
  }
  assert.ok(await fitsItsWidth(page));

  await tap(point);
  await yesAppearsAt(page, point);
  for (let taps = 0; taps < 4; taps++) {
    await page.clock.runFor(300);
    await tap(point);
  }
  assert.deepEqual(await said(page), ["/loan", "72 months"]);

  // A keyboard that opens moves the buttons.
  await page.clock.runFor(SETTLED);
  await page.setViewportSize({ width: 360, height: 400 });
  await page.locator("#log button[aria-disabled]", { hasText: "Yes, apply" }).waitFor();
  await tap(await middleOf(button(page, "Yes, apply")));
  assert.deepEqual(await said(page), ["/loan", "72 months"]);

  await page.clock.runFor(SETTLED);
  await tap(await middleOf(button(page, "Yes, apply")));
  await hears(page, "Filed.");
});

await browse({}, async (page) => {
  await stopClock(page);
  await open(page, url);
  const point = await askForTheTerm(page);
  await page.mouse.click(...point);
  await yesAppearsAt(page, point);
  await page.mouse.click(...point);

  // Neither a press that began too soon counts, nor the second click of a slow double click.
  await page.mouse.down();
  await page.clock.runFor(SETTLED);
  await page.mouse.up();
  await page.clock.runFor(SETTLED);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.deepEqual(await said(page), ["/loan", "72 months"]);
  await page.clock.runFor(SETTLED);
  await button(page, "No").click();
  await hears(page, "Nothing was filed.");
  await page.locator("#status:not(.busy)").waitFor({ state: "attached" });

  // The focus goes to the box, where a draft would be the next answer.
  await askForTheTerm(page);
  await page.getByLabel("Message").fill("yes");
  await button(page, "72 months").focus();
  await page.keyboard.press("Enter");
  await page.locator("#log button:enabled", { hasText: "Yes, apply" }).waitFor();
  await page.keyboard.down("Enter");
  await page.clock.runFor(SETTLED);
  await page.keyboard.down("Enter");
  await button(page, "Yes, apply").focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.deepEqual((await said(page)).slice(3), ["/loan", "72 months"]);

  await page.getByLabel("Message").press("Enter");
  await hears(page, "Filed.");
});
