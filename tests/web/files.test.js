// Files that are dropped on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, markup, quadMtl, quadObj } from "./scenes.js";
import { copiedCommand, run } from "./shell.js";
import { until, visiting } from "./visit.js";

/** @import { Visit } from "./visit.js" */

/**
 * The API's picture of the editor's scene, sent as a form with its files.
 * @type {(visit: Visit, files: Record<string, string | Buffer>) => Promise<Buffer>}
 */
async function renderWith(visit, files) {
  const form = new FormData();
  form.append("scene", await visit.text());
  for (const [name, content] of Object.entries(files)) {
    form.append("file", new Blob([new Uint8Array(Buffer.from(content))]), name);
  }
  return visit.server.render(form);
}

/** @type {(visit: Visit, files: Record<string, string | Buffer>) => Promise<void>} */
async function attach(visit, files) {
  await visit.drop(files);
  const name = `Remove ${Object.keys(files).at(-1)}`;
  await visit.page.getByRole("button", { name }).waitFor();
  await visit.settle();
}

test(
  "a model is shown, takes its materials later, and is uploaded only once",
  visiting(
    async (visit) => {
      const { page, server } = visit;
      const name = `${markup} it's é.obj`;
      await attach(visit, { [name]: quadObj });
      assert.match(await page.innerText("#findings"), /quad\.mtl/);
      assert.ok((await page.locator(".mark-warning").allTextContents()).join("").includes(name));
      assert.equal(await page.locator("#source img").count(), 0);

      await attach(visit, { "quad.mtl": quadMtl });
      assert.equal(await page.innerText("#findings-summary"), "No problems");
      let uploads = 0;
      page.on("request", (request) => (uploads += Number(request.url().endsWith("/v1/assets"))));
      await visit.press("ArrowLeft");
      assert.equal(uploads, 0);
      assert.ok(
        await visit.shows(await renderWith(visit, { [name]: quadObj, "quad.mtl": quadMtl })),
      );

      const command = await copiedCommand(visit);
      assert.ok(await visit.shows(run(command, server, "color.png")));

      await server.call(`/v1/assets/${/sha256:\w+/.exec(command)}`, { method: "DELETE" });
      await visit.press("ArrowLeft");
      assert.equal(uploads, 1, "an asset that has expired is uploaded again");
      assert.equal(await page.innerText("#findings-summary"), "No problems");
    },
    { refusals: [422] },
  ),
);

test(
  "a scene as Windows saves it opens, and a picture that it names is its texture",
  visiting(
    async (visit) => {
      const material = { unlit: true, texture: { asset: "textures/Wood.png" } };
      const text = JSON.stringify(ball({ objects: [{ type: "sphere", material }] }), null, 2);
      await visit.drop({
        "MY SCENE.JSON": Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
      });
      await visit.page.locator("#findings").getByText("there is no file").waitFor();
      assert.equal(await visit.text(), text);

      const files = { "wood.png": await visit.server.render(JSON.stringify(ball())) };
      await attach(visit, files);
      assert.ok(await visit.shows(await renderWith(visit, files)));
      assert.ok(await visit.page.getByRole("tabpanel", { name: "Pixel" }).isVisible());

      await visit.drop({ "notes.docx": "PK" });
      await visit.page.getByText("notes.docx is not a scene").waitFor();
      await visit.drop({ "bad.obj": "v 0 0 0\nf 1 2 9\n" });
      await until(async () => /bad\.obj, line 2/.test(await visit.page.innerText("#findings")));
    },
    { refusals: [422] },
  ),
);
