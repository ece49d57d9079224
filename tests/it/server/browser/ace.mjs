import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { browse, hears, open, say, standsAt, url } from "./page.mjs";

await browse({}, async (page) => {
  const taken = () => page.locator("#canvas .node.taken .name").allTextContents();
  await open(page, `${url}/?token=${readFileSync(".baton/token", "utf8").trim()}`);
  await say(page, "What's a good electric car?", "Hyundai Ioniq 5");
  await say(page, "Okay, find one near me.", "ZIP code");
  await standsAt(page, "car_shopping", "action_car_shopping");
  await say(page, "What's its safety rating?", "safety rating");
  await standsAt(page, "car_shopping", "action_car_shopping");
  await say(page, "94103", "Would you like it?");
  await say(page, "yes", "financing");
  await page.locator("#values .new", { hasText: "car_price" }).waitFor();

  await say(page, "Can I finance it?", "down payment");
  await standsAt(page, "car_financing", "down_payment");
  await say(page, "$5k", "loan term");
  await page.getByRole("button", { name: "60 months", exact: true }).click();
  await hears(page, "income");
  await standsAt(page, "car_financing", "annual_income");
  assert.deepEqual(await taken(), ["utter_financing_intro", "down_payment", "loan_term", "annual_income"]);
  await say(page, "90000", "over 60 months");
  await say(page, "Actually, make it 48 months", "over 48 months");
  await standsAt(page, "car_financing", "loan_confirmed");
  await page.locator("#values .changed", { hasText: "loan_term" }).waitFor();

  const quote = page.locator("#turns .call", { hasText: "bank/quote_loan" });
  await quote.locator("summary").click();
  await quote.getByText("monthly_payment").first().waitFor();
  assert.doesNotMatch((await page.locator("section.inspecting").allTextContents()).join(), /90,?000/);

  await say(page, "yes", "Your application is filed");
  await page.locator("#canvas .node.taken", { hasText: "utter_application_filed" }).waitFor();

  // An earlier turn shows things as they stood then.
  await page.locator("#log .user", { hasText: "find one near me" }).click();
  await standsAt(page, "car_shopping", "action_car_shopping");

  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save as test" }).click();
  await (await download).saveAs("saved.yml");
});
