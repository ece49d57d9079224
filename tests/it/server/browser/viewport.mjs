import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { edit } from "./edit.mjs";
import { browse, open, say, standsAt, url } from "./page.mjs";

const FILE = "flows/claims.yml";

await browse({ viewport: { width: 1200, height: 520 } }, async (page) => {
  const canvas = page.locator("#canvas");
  /** The scale, and the point of the graph that is under a point of the screen, by default the panel's middle. */
  const view = (point) =>
    canvas.evaluate((it, point) => {
      const { x, y } = it.getBoundingClientRect();
      const matrix = it.querySelector("svg").getScreenCTM();
      const under = window.DOMPoint.fromPoint(point ?? { x: x + it.clientWidth / 2, y: y + it.clientHeight / 2 }).matrixTransform(matrix.inverse());
      return { x: under.x, y: under.y, scale: matrix.a };
    }, point);
  const isAt = (actual, { x, y }) => assert.ok(Math.hypot(actual.x - x, actual.y - y) < 4, JSON.stringify({ actual, x, y }));
  const isInView = async (selector) => {
    const [box, frame] = [await page.locator(selector).boundingBox(), await canvas.boundingBox()];
    return box.x >= frame.x && box.y >= frame.y && box.x + box.width <= frame.x + frame.width && box.y + box.height <= frame.y + frame.height;
  };
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await open(page, url);
  await say(page, "/claim", "How much?");
  await standsAt(page, "claim", "amount");
  for (let times = 0; times < 3; times++) await press("Zoom in");

  const start = await view();
  const frame = await canvas.boundingBox();
  const grip = { x: Math.round(frame.x + 100), y: Math.round(frame.y + frame.height - 40) };
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  await page.mouse.move(grip.x + 40, grip.y - 260, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(grip.x, grip.y);
  const dragged = await view();
  isAt(dragged, { x: start.x - 40 / start.scale, y: start.y + 260 / start.scale });
  assert.equal(await isInView(".node.current"), false);

  for (const [button, by] of [["Zoom in", 1.25], ["Zoom out", 1]]) {
    await press(button);
    const zoomed = await view();
    isAt(zoomed, dragged);
    assert.ok(Math.abs(zoomed.scale - dragged.scale * by) < 0.01);
  }

  const pointed = await view(grip);
  await canvas.dispatchEvent("wheel", { ctrlKey: true, deltaY: -100, clientX: grip.x, clientY: grip.y });
  isAt(await view(grip), pointed);
  const held = await view();
  assert.ok(held.scale > pointed.scale * 1.2);

  edit(FILE, readFileSync(FILE, "utf8").replace("id: amount", "id: ask"));
  await page.locator('#canvas [data-step="ask"]').waitFor();
  isAt(await view(), held);

  // The edit ends the open flow.
  await say(page, "/claim", "How much?");
  await say(page, "/SetSlots(amount=5)", "Shall I file it?");
  await standsAt(page, "claim", "sure");
  assert.ok(await isInView(".node.current"));
  assert.equal((await view()).scale, held.scale);

  await press("Fit");
  assert.ok(await isInView("#canvas svg"));
});
