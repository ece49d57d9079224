import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { edit } from "./edit.mjs";
import { browse, open, say, standsAt, url } from "./page.mjs";

const FILE = "flows/cafe.yml";
const original = readFileSync(FILE, "utf8");

await browse({}, async (page) => {
  await open(page, url);
  await page.getByText("Watching").waitFor();

  edit(FILE, original.replace("action: utter_ordered", "action: utter_orderd"));
  await page.locator("#problems", { hasText: /flows\/cafe\.yml:10.*did you mean `utter_ordered`/ }).waitFor();
  await say(page, "/order", "Which size?");
  await standsAt(page, "order", "size");

  edit(FILE, original.replace("id: card, collect: card", "id: again, action: utter_ask_size"));
  await page.locator("#problems").waitFor({ state: "hidden" });
  await page.locator('#canvas [data-step="again"]').waitFor();

  const warning = page.locator("#warnings li", { hasText: /flows\/cafe\.yml:12.*unknown key `colour`/ });
  const doubtful = original.replace("size: {type: text}", "size: {type: text, colour: red}");
  edit(FILE, doubtful);
  await warning.waitFor();
  assert.equal(await page.locator("#problems").isVisible(), false);

  // Once closed, only a new warning opens the list again.
  await page.locator("#warnings summary").click();
  edit(FILE, doubtful.replace("id: thanks", "id: done"));
  await page.locator('#canvas [data-step="done"]').waitFor();
  assert.deepEqual([await page.locator("#warnings").isVisible(), await warning.isVisible()], [true, false]);

  edit(FILE, original);
  await page.locator("#warnings").waitFor({ state: "hidden" });
});
