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
  const emit = (name, data) =>
    page.evaluate((it) => window.stream.dispatchEvent(new window.MessageEvent(...it)), [name, { data: JSON.stringify(data) }]);
  const writing = page.locator("#writing");
  await open(page, url);

  await emit("delta", { id: "a", text: "Never" });
  await emit("delta", { id: "b", text: "**Hel" });
  await emit("delta", { id: "b", text: `lo** ${MARKUP}` });
  assert.equal(await writing.innerText(), `**Hello** ${MARKUP}`);
  assert.equal(await page.locator("main img").count(), 0);
  assert.doesNotMatch(await page.locator("main").ariaSnapshot(), /Hello/);

  await say(page, "/hello", "Hello.");
  await writing.waitFor({ state: "hidden" });

  for (const [name, data] of [["delta", { id: "c", text: "", dropped: true }], ["error", null]]) {
    await emit("delta", { id: "c", text: "Perhaps" });
    assert.equal(await writing.innerText(), "Perhaps");
    await emit(name, data);
    assert.equal(await writing.isVisible(), false, name);
  }
});
