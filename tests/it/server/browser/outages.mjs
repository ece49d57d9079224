import assert from "node:assert/strict";

import { ask, browse, hears, open, say, url } from "./page.mjs";

await browse({}, async (page) => {
  await open(page, url);

  // The server takes the message, and its answer is lost.
  const loseTheAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/page/messages", loseTheAnswer, { times: 1 });
  await say(page, "/order", "Which size?");

  await ask("kill");
  await page.getByRole("button", { name: "Large" }).click();
  await page.getByText("Trying again").waitFor();
  await ask("start on the same port");
  await open(page, url);
  await hears(page, "card number");

  await open(page, await ask("restart on another port"));
  await say(page, "4111 1111", "One large coffee is coming.");
  assert.deepEqual(await page.locator(".user").allTextContents(), ["/order", "Large", "4111 1111"]);
});
