import assert from "node:assert/strict";

import { browse, open, say, url } from "./page.mjs";

await browse({}, async (page) => {
  const badges = () => page.locator("#turns .turn").last().locator(".badge").allTextContents();
  await open(page, url);

  await say(page, "something hot, I think", "Which size?");
  const call = page.locator(".story .call", { hasText: "tokens 100 in, 10 out" });
  await call.locator("summary").click();
  await call.locator("pre").nth(1).waitFor();
  const [sent, received] = await call.locator("pre").allTextContents();
  assert.match(sent, /Order a coffee\..*something hot, I think/s);
  assert.match(received, /start flow order/);
  assert.deepEqual(await badges(), ["model"]);

  await say(page, "as big as they come, I think", /./);
  await page.locator(".story .reason", { hasText: /The model failed: .*400/ }).waitFor();
  assert.deepEqual(await badges(), ["error", "local"]);
  assert.doesNotMatch(await page.locator(".story").textContent(), /no call to a model/);
});
