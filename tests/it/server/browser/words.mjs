import assert from "node:assert/strict";

import { browse, open, say, url } from "./page.mjs";

const MARKUP = "<img src=x onerror='window.ran = 1'>";

// The stream is the server's own. The script puts the deltas on it, so that it decides when each comes.
await browse({ bypassCSP: true }, async (page) => {
  await page.addInitScript(() => {
    window.EventSource = class extends window.EventSource {
      constructor(address) {
        super(address);
        window.stream = this;
      }
    };
  });
  /** Gives the words that are on the page straight after these events. */
  const after = (...events) =>
    page.evaluate((events) => {
      for (const [name, data] of events) {
        window.stream.dispatchEvent(new window.MessageEvent(name, { data: JSON.stringify(data) }));
      }
      return document.getElementById("writing").innerText;
    }, events);
  const delta = (id, text, dropped) => ["delta", { id, text, dropped }];
  await open(page, url);

  assert.equal(await after(delta("a", "Never"), delta("b", "**Hel"), delta("b", `lo** ${MARKUP}`)), `**Hello** ${MARKUP}`);
  assert.ok(await page.locator("#writing").isVisible());
  assert.equal(await page.locator("main img").count(), 0);
  assert.doesNotMatch(await page.locator("main").ariaSnapshot(), /Hello/);

  await say(page, "/hello", "Hello.");
  await page.locator("#writing").waitFor({ state: "hidden" });

  assert.equal(await after(delta("c", "Perhaps"), delta("c", "", true)), "");
  assert.equal(await after(delta("d", "Perhaps"), ["error", null]), "");
});
