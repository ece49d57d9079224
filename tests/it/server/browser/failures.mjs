import assert from "node:assert/strict";

import { browse, hears, open, say, shows, stopClock, stored, url, write } from "./page.mjs";

await browse({}, async (page) => {
  const notes = () => page.locator(".undelivered:visible").allTextContents();
  const isAnswered = () => page.locator("#status:not(.busy, .problem)").waitFor({ state: "attached" });
  const fail = (route) => route.fulfill({ status: 500, json: { message: "something broke" } });
  const press = (name) => page.getByRole("button", { name }).click();
  /** Moves the clock on until the text is there. */
  async function comesTo(text) {
    for (let seconds = 0; !(await page.getByText(text).isVisible()); seconds++) {
      assert.ok(seconds < 600, `the page never says "${text}"`);
      await page.clock.runFor(1000);
    }
  }
  await stopClock(page);
  await open(page, url);
  await say(page, "/hello", "Hello.");

  // The server takes requests, and answers none.
  let hung = [];
  await page.route("**/page/**", (route) => (hung ? hung.push(route) : route.fallback()));
  await write(page, "/loan");
  await comesTo("This is taking longer than usual");
  await comesTo("Not sent yet: the server is not answering");
  assert.equal(await page.locator("#status").textContent(), "The server is not answering. Still trying…");

  // It wakes, and gets every attempt at once.
  const attempts = hung;
  hung = null;
  await Promise.all(attempts.map(async (route) => route.fulfill({ response: await route.fetch() })));
  await page.clock.resume();
  await hears(page, "How long?");
  await isAnswered();
  await shows(page, ["/hello", "/loan"]);

  // One message fails while another waits behind it.
  await page.route("**/page/messages", async (route) => {
    await page.locator(".user", { hasText: "/hello" }).nth(1).waitFor();
    await fail(route);
  });
  await press("72 months");
  await write(page, "/hello");
  await page.getByText("Not answered").waitFor();
  await page.unroute("**/page/messages");
  await open(page, url);
  assert.deepEqual(await notes(), ["Not answered: something broke", "Not sent"]);
  await press("Try again");
  await hears(page, "Hello.");
  await isAnswered();
  await hears(page, "Apply for 72 months?");
  assert.deepEqual(await notes(), []);

  await page.route("**/page/messages", fail, { times: 1 });
  await write(page, "yes please");
  await page.getByText("Not answered").waitFor();
  await press("Discard");
  await shows(page, ["/hello", "/loan", "72 months", "/hello"]);
  assert.doesNotMatch(await stored(page), /yes please/);

  // A failure to read the conversation does not cost the visitor their place in it.
  await page.route("**/page/conversations/*", fail);
  await open(page, url);
  await page.getByText("Cannot read the conversation: something broke").waitFor();
  await page.unroute("**/page/conversations/*");
  await hears(page, "Apply for 72 months?");
});
