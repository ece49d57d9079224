import { readFileSync, writeFileSync } from "node:fs";

import { browse, open, say, standsAt, url } from "./page.mjs";

const FILE = "flows/cafe.yml";
const original = readFileSync(FILE, "utf8");

await browse({}, async (page) => {
  await open(page, url);
  await page.getByText("Watching").waitFor();

  writeFileSync(FILE, original.replace("action: utter_ordered", "action: utter_orderd"));
  await page.locator("#problems", { hasText: /flows\/cafe\.yml:10.*did you mean `utter_ordered`/ }).waitFor();
  await say(page, "/order", "Which size?");
  await standsAt(page, "order", "size");

  writeFileSync(FILE, original.replace("id: card, collect: card", "id: again, action: utter_ask_size"));
  await page.locator("#problems").waitFor({ state: "hidden" });
  await page.locator('#canvas [data-step="again"]').waitFor();
});
