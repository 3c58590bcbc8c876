// "Copy as curl", and its command in a real shell.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

/** @param {import("./visit.js").Visit} visit */
export async function copiedCommand({ page }) {
  await page.getByRole("button", { name: "Copy as curl" }).click();
  await page.getByText("Copied to the clipboard").waitFor();
  await page.keyboard.press("Escape");
  return page.evaluate(() => navigator.clipboard.readText());
}

/**
 * Gives the file that the command wrote.
 * @param {string} command
 * @param {import("./server.js").Server} server
 * @param {string} output
 * @param {Record<string, string>} [variables]
 */
export function run(command, { folder }, output, variables) {
  rmSync(join(folder, output), { force: true });
  execFileSync("sh", ["-c", command], {
    cwd: folder,
    env: { PATH: process.env.PATH, ...variables },
  });
  return readFileSync(join(folder, output));
}
