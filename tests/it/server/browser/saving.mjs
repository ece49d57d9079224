import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { edit } from "./edit.mjs";
import { browse, open, say, url } from "./page.mjs";

const FILE = "flows/cafe.yml";
const original = readFileSync(FILE, "utf8");

await browse({}, async (page) => {
  const [saved, problems] = [page.locator("#saved"), page.locator("#problems", { hasText: "utter_orderd" })];
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), press("Save as test")]);
    return readFileSync(await download.path(), "utf8");
  };
  const failToSave = async () => {
    await page.route("**/test", (route) => route.abort(), { times: 1 });
    await press("Save as test");
    await saved.filter({ hasText: /was not saved.*cannot be reached/ }).waitFor();
  };
  await open(page, url);
  await say(page, "/order", "Which size?");

  edit(FILE, original.replace("action: utter_ordered", "action: utter_orderd"));
  await problems.waitFor();
  for (const movesOn of [() => press("Dismiss"), save, () => say(page, "/SetSlots(size=large)", "card number")]) {
    await failToSave();
    assert.ok(await problems.isVisible());
    await movesOn();
    await saved.waitFor({ state: "hidden" });
    assert.ok(await problems.isVisible());
  }

  // Now the second message would get another reply.
  await failToSave();
  edit(FILE, original.replace("id: card, collect: card", "id: again, action: utter_ask_size"));
  await page.locator('#canvas [data-step="again"]').waitFor();
  assert.deepEqual([await saved.isVisible(), await problems.isVisible()], [false, false]);

  assert.doesNotMatch(await save(), /user: .*size=large/);
  await saved.filter({ hasText: /shorter than the conversation.*after message 1 of 2.*utter_ask_card/s }).waitFor();
});
