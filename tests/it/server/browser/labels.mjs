import assert from "node:assert/strict";

import { browse, fitsItsWidth, open, say, standsAt, url } from "./page.mjs";

await browse({}, async (page) => {
  const words = (selector) =>
    page.locator(selector).evaluateAll((groups) => groups.map((group) => Array.from(group.querySelectorAll("text"), (it) => it.textContent).join(" ")));
  await open(page, url);
  await say(page, "/claim", "How much?");
  await standsAt(page, "claim", "amount");

  assert.deepEqual(await words("#canvas .label"), [
    "(1) if slots.amount > 10000 and slots.note != 'waived by the manager of the regional office' and slots.note != 'settled'",
    "(2) if slots.amount > 100",
    "(3) else",
  ]);
  assert.deepEqual(await words('[data-step="escalate"], [data-step="assess"], [data-step="thank"]'), [
    'set note = "referred to an assessor who will visit the site", amount = null',
    "call assess_the_damage_to_the_building_and_to_its_contents undo with withdraw",
    "say utter_thank_the_customer_for_their_patience_with_us",
  ]);
  assert.deepEqual(await words('[data-step="START"]'), ["start inputs day, street"]);
  const overflowing = await page.locator("#canvas :is(.node, .label) text").evaluateAll((texts) =>
    texts.flatMap((text) => {
      const [own, box] = [text.getBBox(), text.parentNode.querySelector("rect").getBBox()];
      return own.width > box.width || own.y < box.y || own.y + own.height > box.y + box.height ? [text.textContent] : [];
    }),
  );
  assert.deepEqual(overflowing, []);

  await say(page, "/SetSlots(amount=500)", "How many tiles?");
  await page.locator(".story .branch", { hasText: "(2) if slots.amount > 100" }).waitFor();
  const isWhole = () =>
    page.locator("#stack").evaluate((stack) => {
      const fits = (it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight;
      return fits(stack) && stack.getBoundingClientRect().bottom <= window.innerHeight && [...stack.querySelectorAll("*")].every(fits);
    });
  assert.equal(await page.locator("#stack li").count(), 6);
  assert.ok(await isWhole());
  await page.setViewportSize({ width: 360, height: 640 });
  await page.locator("#views [value=chat][aria-pressed=true]").waitFor();
  await page.locator("#views [value=flow]").click();
  assert.ok((await isWhole()) && (await fitsItsWidth(page)));
});
