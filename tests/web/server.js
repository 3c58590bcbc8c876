// A `lambert serve` of the test's own, on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const program = process.env.LAMBERT_PROGRAM ?? "build/lambert";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @param {string} [key] */
export async function startServer(key) {
  const folder = mkdtempSync(join(tmpdir(), "lambert-playground-"));
  const flags = ["--listen", "127.0.0.1:0", "--data-dir", join(folder, "data"), "--grace", "0"];
  const child = spawn(program, ["serve", ...flags], {
    env: key ? { LAMBERT_API_KEYS: key } : {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  process.on("exit", () => child.kill("SIGKILL"));

  /** @type {string} */
  const origin = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      const address = /127\.0\.0\.1:\d+/.exec(line);
      if (address) resolve(`http://${address[0]}`);
    });
    child.on("error", reject).on("exit", () => reject(new Error("the server did not start")));
  });

  /**
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async function call(path, options = {}) {
    const headers = key ? { Authorization: `Bearer ${key}` } : undefined;
    const response = await fetch(origin + path, { headers, ...options });
    assert.ok(response.ok, `${path} answered ${response.status}`);
    return response;
  }

  return {
    origin,
    /** For the test's files. */
    folder,
    call,
    /** @type {(path: string, body: BodyInit) => Promise<Response>} */
    post: (path, body) => call(path, { method: "POST", body }),
    /** @type {(body: BodyInit, query?: string) => Promise<Buffer>} */
    async render(body, query = "outputs=color.png") {
      return Buffer.from(await (await this.post(`/v1/render?${query}`, body)).arrayBuffer());
    },
    async stop() {
      if (child.kill()) await once(child, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
