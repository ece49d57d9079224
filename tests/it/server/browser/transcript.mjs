import assert from "node:assert/strict";

import { ask, browse, hears, open, say, shows, stored, url } from "./page.mjs";

const LOAN = ["/loan", "72 months", "no"];

/** Presses a button that opens another conversation. */
async function leaveBy(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name }).click()]);
  await page.locator("body.ready").waitFor();
}

await browse({}, async (first) => {
  await open(first, url);
  assert.ok(await first.getByRole("button", { name: "New conversation" }).isDisabled());
  await say(first, "/loan", "How long?");
  const second = await first.context().newPage();
  await open(second, url);
  await first.getByRole("button", { name: "72 months" }).click();
  await hears(second, "Apply for 72 months?");
  await say(second, "no", "Nothing was filed.");
  for (const tab of [first, second]) await shows(tab, LOAN);

  await first.getByLabel("Message").fill("half a thought");
  await open(first, url);
  assert.equal(await first.getByLabel("Message").inputValue(), "half a thought");

  await leaveBy(first, "New conversation");
  assert.equal(await first.getByLabel("Message").inputValue(), "");
  await say(first, "/hello", "Hello.");
  await open(second, url);
  await shows(second, LOAN);

  // A new tab opens the latest, and has the same way back.
  const third = await first.context().newPage();
  await open(third, url);
  await shows(third, ["/hello"]);
  await leaveBy(third, "Back to previous conversation");
  await shows(third, LOAN);

  await first.getByLabel("Message").fill("another thought");
  await leaveBy(first, "Back to previous conversation");
  await shows(first, LOAN);
  assert.equal(await first.getByLabel("Message").inputValue(), "half a thought");
  await first.getByRole("button", { name: "Forget it" }).click();
  assert.doesNotMatch(await stored(first), /other thought/);

  await open(first, await ask("restart on another port"));
  await shows(first, LOAN);
  assert.equal(await first.locator("#previous").isVisible(), false);
});
