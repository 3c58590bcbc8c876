// Chromium, and one user's visit to the playground in it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ball } from "./scenes.js";
import { startServer } from "./server.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Server } from "./server.js" */

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
assert.ok(executablePath, "chromium is not on PATH");

const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
export const [browser, server] = await Promise.all([
  chromium.launch({ executablePath, args }),
  startServer(),
]);

/** @param {BrowserContextOptions} [device] */
const newPage = (device) =>
  browser.newPage({
    viewport: { width: 1100, height: 700 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });

// A new tab and the first example each cost more than a test, so most tests reload this one, which
// always begins with a small scene.
const commonPage = await newPage();
await commonPage.addInitScript(
  (kept) => sessionStorage.setItem("lambert.scene", kept),
  JSON.stringify({ id: "hello.json", text: JSON.stringify(ball()) }),
);

export class Visit {
  /**
   * @param {Page} page
   * @param {Server} host
   */
  constructor(page, host) {
    this.page = page;
    this.server = host;
    this.picture = page.locator("#picture");
  }

  /** Waits until the picture has caught up with the scene. */
  async settle() {
    await this.page.waitForFunction(() => document.querySelector("#stage")?.ariaBusy === "false");
  }

  /** @returns {Promise<string>} */
  text() {
    return this.page.$eval(".CodeMirror", (/** @type {any} */ box) => box.CodeMirror.getValue());
  }

  async scene() {
    return JSON.parse(await this.text());
  }

  /**
   * Replaces the editor's text, as a paste does.
   * @param {string | object} scene
   */
  async paste(scene) {
    await this.page.getByLabel("The scene", { exact: true }).focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(typeof scene === "string" ? scene : JSON.stringify(scene));
  }

  /** @param {string | object} scene */
  async write(scene) {
    await this.paste(scene);
    await this.settle();
  }

  /** @param {import("playwright-core").Locator} button */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** @param {string} path Under examples/. */
  async openExample(path) {
    const before = await this.text();
    await this.page.getByLabel("Scene to open").selectOption(path);
    await until(async () => (await this.text()) !== before);
    await this.settle();
  }

  /** @param {Record<string, string | Buffer>} files By name. */
  async drop(files) {
    const contents = Object.entries(files).map(([name, content]) => ({
      name,
      bytes: [...Buffer.from(content)],
    }));
    await this.page.evaluate((each) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of each) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      for (const type of ["dragenter", "drop"]) {
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
      }
    }, contents);
  }

  async box() {
    return (await this.picture.boundingBox()) ?? assert.fail("there is no picture");
  }

  /**
   * From the picture's centre.
   * @param {number} right
   * @param {number} down
   */
  async drag(right, down, steps = 3) {
    const { x, y, width, height } = await this.box();
    const [fromX, fromY] = [Math.round(x + width / 2), Math.round(y + height / 2)];
    await this.page.mouse.move(fromX, fromY);
    await this.page.mouse.down();
    await this.page.mouse.move(fromX + right, fromY + down, { steps });
    await this.page.mouse.up();
    await this.settle();
  }

  /** @param {...string} keys Pressed on the picture. */
  async press(...keys) {
    await this.picture.focus();
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * Whether the stage has exactly the pixels of this PNG.
   * @param {Buffer} png
   */
  shows(png) {
    return this.page.$eval(
      "#canvas",
      async (/** @type {HTMLCanvasElement} */ shown, base64) => {
        /** @param {HTMLCanvasElement | ImageBitmap} source */
        const pixelsOf = (source) => {
          const context = new OffscreenCanvas(source.width, source.height).getContext("2d");
          context?.drawImage(source, 0, 0);
          return context?.getImageData(0, 0, source.width, source.height).data ?? [];
        };
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const wanted = pixelsOf(await createImageBitmap(new Blob([bytes])));
        const actual = pixelsOf(shown);
        return actual.length === wanted.length && actual.every((byte, i) => byte === wanted[i]);
      },
      png.toString("base64"),
    );
  }

  /** @param {string} [query] */
  async assertShowsItsScene(query) {
    await this.settle();
    const png = await this.server.render(await this.text(), query);
    assert.ok(await this.shows(png), "the picture is not the one that the API gives");
  }
}

/** @param {() => Promise<unknown>} holds */
export async function until(holds) {
  const deadline = Date.now() + 30_000;
  while (!(await holds())) {
    assert.ok(Date.now() < deadline, `it never came true: ${holds}`);
    await new Promise((wake) => setTimeout(wake, 20));
  }
}

/**
 * A test's body that runs on a freshly loaded page. It fails if any request leaves the server's origin, or
 * the console gets any error but Chromium's own note of the `refusals` that the test provokes.
 * @param {(visit: Visit) => Promise<void>} body
 * @param {{refusals?: (number | string)[], host?: Server, device?: BrowserContextOptions}} [options]
 */
export function visiting(body, { refusals = [], host = server, device } = {}) {
  return async () => {
    const page = device ? await newPage(device) : commonPage;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== host.origin) faults.push(`asked for ${request.url()}`);
    });
    page.on("console", (message) => {
      const refusal = /^Failed to load resource: .*?(\d{3}|ERR_\w+)/.exec(message.text())?.[1];
      const isProvoked = refusals.some((each) => String(each) === refusal);
      if (message.type() === "error" && !isProvoked) faults.push(message.text());
    });
    try {
      await page.goto(host.origin);
      const visit = new Visit(page, host);
      await visit.settle();
      await body(visit);
    } finally {
      await page.removeAllListeners(undefined, { behavior: "wait" });
      if (device) await page.close();
      assert.deepEqual(faults, []);
    }
  };
}
