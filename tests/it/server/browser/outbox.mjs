import assert from "node:assert/strict";

import { browse, hears, open, say, shows, stored, url, write } from "./page.mjs";

const MINUTE = 60_000;

await browse({}, async (first) => {
  const context = first.context();
  let isDown = false;
  await context.route("**/page/messages", (route) => (isDown ? route.abort() : route.fallback()));
  await context.clock.install();
  async function newTab() {
    const tab = await context.newPage();
    await open(tab, url);
    return tab;
  }
  const notes = (tab) => tab.locator(".undelivered:visible").allTextContents();
  const isAnswered = (tab) => tab.locator("#status:not(.busy)").waitFor({ state: "attached" });

  await open(first, url);
  isDown = true;
  await write(first, "/order");
  await write(first, "small");
  await first.getByText("Trying again").waitFor();
  assert.deepEqual(await notes(first), ["Not sent yet: the server cannot be reached. Trying again…", "Not sent yet"]);
  await first.close();

  // Two tabs find them and both send. "small" was written before its question, so it answers nothing.
  const [second, third] = [await newTab(), await newTab()];
  for (const tab of [second, third]) await tab.getByText("Trying again").waitFor();
  isDown = false;
  for (const tab of [second, third]) {
    await tab.locator("#log article[data-start]").nth(1).waitFor();
    await isAnswered(tab);
    await hears(tab, "Which size?");
    await shows(tab, ["/order", "small"]);
  }
  assert.doesNotMatch(await stored(second), /order|small/);

  // A tab that is open takes over from one that closes.
  isDown = true;
  await third.getByRole("button", { name: "Large" }).last().click();
  await shows(second, ["/order", "small", "Large"]);
  await third.close();
  isDown = false;
  await hears(second, "card number");
  await isAnswered(second);

  // A sensitive answer outlasts a reload, and is never where it would outlast the tab.
  isDown = true;
  await write(second, "4111 1111");
  await open(second, url);
  await second.getByText("Trying again").waitFor();
  assert.doesNotMatch(await stored(second, ["localStorage"]), /4111 1111/);
  isDown = false;
  await hears(second, "One large coffee");
  await isAnswered(second);
  assert.doesNotMatch(await stored(second), /4111 1111/);

  // An old message goes only if its user says so.
  isDown = true;
  await write(second, "/order");
  await second.getByText("Trying again").waitFor();
  await context.clock.fastForward(20 * MINUTE);
  await second.getByText("Not sent: it has waited a long time").waitFor();
  isDown = false;
  await open(second, url);
  await second.getByRole("button", { name: "Try again" }).click();
  await hears(second, "Which size?");
  await isAnswered(second);

  // After a day it is not kept at all.
  isDown = true;
  await write(second, "forgotten");
  await second.getByText("Trying again").waitFor();
  await second.close();
  await context.clock.fastForward(25 * 60 * MINUTE);
  isDown = false;
  const last = await newTab();
  assert.doesNotMatch(await stored(last), /forgotten/);
  await say(last, "medium", "card number");
  await shows(last, ["/order", "small", "Large", "••••", "/order", "medium"]);
});
