import { renameSync, writeFileSync } from "node:fs";

/** Replaces a file of the project in one step, so that the server never loads it half written. */
export function edit(file, text) {
  writeFileSync("edited.tmp", text);
  renameSync("edited.tmp", file);
}
