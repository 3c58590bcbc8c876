// A pixel's explanation, grades and jobs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ball, markup } from "./scenes.js";
import { until, visiting } from "./visit.js";

test(
  "a click explains the pixel under it, under each renderer",
  visiting(async (visit) => {
    const { page } = visit;
    // A wall 4 away, lit at 60° from its normal: 0.3 + cos 60° of (1, 0.5, 0).
    const wall = {
      type: "polygon",
      vertices: [
        [-9, -9, 1],
        [9, -9, 1],
        [0, 9, 1],
      ],
      material: { color: [1, 0.5, 0] },
    };
    const lights = [{ type: "directional", direction: [0, -Math.sqrt(3), -1] }];
    await visit.write(ball({ objects: [wall], lights, ambient: 0.3, radiosity: { patches: 100 } }));
    const { x, y, width, height } = await visit.box();
    await page.mouse.click(x + (width * 70.5) / 96, y + (height * 20.5) / 64);

    const pane = page.getByRole("tabpanel", { name: "Pixel" });
    await pane.getByText("Faces that cover it").waitFor();
    assert.equal(await page.inputValue("#pixel-x"), "70");
    assert.equal(await page.inputValue("#pixel-y"), "20");
    assert.match(
      await page.innerText("#pixel-summary"),
      /204, 102, 0\s+depth 4 · object 1, face 0/,
    );
    assert.match(await pane.innerText(), /Light 0, diffuse\s+0\.5, 0\.25, 0\s+N·L = 0\.5\b/);

    await page.getByLabel("Radiosity").check();
    await pane.getByText("In patch").waitFor();

    await visit.write(
      ball({
        renderer: "raytrace",
        objects: [{ type: "sphere", material: { reflectivity: 0.5 } }],
      }),
    );
    await pane.getByText("nothing is hit").waitFor();
    await page.fill("#pixel-x", "48");
    await page.keyboard.press("Enter");
    await pane.getByText("reflected ray").waitFor();
  }),
);

test(
  "a dropped picture gets its grade and diagnosis, and follows the scene",
  visiting(async (visit) => {
    const { page } = visit;
    const pane = page.getByRole("tabpanel", { name: "Grade" });
    await visit.write(ball({ renderer: "raytrace" }));
    const unshadowed = await visit.server.render(await visit.text(), "shadows=false");
    await visit.drop({ [`${markup}.png`]: unshadowed });
    await pane.getByText("Failed").waitFor();
    assert.match(
      await pane.locator(".diagnosis li").first().innerText(),
      /no_shadows\s+explains 100%/,
    );
    assert.ok((await page.innerText("#grade-verdict")).includes(markup));
    await until(() =>
      pane
        .locator("img")
        .first()
        .evaluate((/** @type {HTMLImageElement} */ img) => img.naturalWidth === 96),
    );

    await page.getByLabel("Z-buffer").check();
    await pane.getByText("Passed", { exact: true }).waitFor();

    await visit.drop({
      "depth.npy": await visit.server.render(await visit.text(), "outputs=depth.npy"),
    });
    await until(async () => /Passed\s+depth\.npy/.test(await page.innerText("#grade-verdict")));

    await visit.openExample("grading/assignment/sphere.test");
    await pane.getByText("should be 320×240").waitFor();
  }),
);

test(
  "the sample is diagnosed as upside down, and leaves with its scene",
  visiting(async (visit) => {
    const { page } = visit;
    await page.getByRole("tab", { name: "Grade" }).click();
    await page.getByRole("button", { name: "Try a sample" }).click();
    await page.getByText("flipped_vertically").first().waitFor();
    await visit.openExample("grading/assignment/sphere.test");
    assert.ok(await page.getByRole("button", { name: "Try a sample" }).isVisible());
  }),
);

test(
  "a job's light refines on the stage, and jobs can be cancelled, saved and deleted",
  visiting(
    async (visit) => {
      const { page, server } = visit;
      const room = {
        ...JSON.parse(readFileSync("examples/cornell-box.json", "utf8")),
        width: 64,
        height: 64,
        radiosity: { patches: 400 },
      };
      const rows = page.locator("#jobs li");
      /** @returns {Promise<{id: string, status: string}[]>} */
      const jobs = async () => (await (await server.call("/v1/jobs")).json()).jobs;
      const statuses = async () => (await jobs()).map(({ status }) => status);

      // So many views take far longer than the test, and the preview of the first stays meanwhile.
      const cameras = Array(1000).fill({ position: [0, 1, 3.75], look_at: [0, 1, 0] });
      await visit.write({
        ...room,
        camera: undefined,
        cameras,
        width: 200,
        height: 200,
        antialias: 8,
      });
      await page.getByRole("button", { name: "Run as job" }).click();
      await page.getByText("Refining").waitFor();
      const [{ id }] = await jobs();
      await until(async () => {
        const preview = await server.call(`/v1/jobs/${id}/preview.png`);
        return visit.shows(Buffer.from(await preview.arrayBuffer()));
      });
      assert.ok(Number(await rows.getByRole("progressbar").getAttribute("value")) > 0);
      await rows.getByRole("button", { name: "Cancel" }).click();
      await rows.getByText("cancelled").waitFor();
      assert.deepEqual(await statuses(), ["cancelled"]);

      await visit.write(room);
      await page.getByRole("button", { name: "Run as job" }).click();
      await page.getByText("From the job").waitFor();
      await visit.assertShowsItsScene();
      const file = await visit.download(rows.first().getByRole("button", { name: "Download" }));
      assert.ok(await visit.shows(file.bytes));

      await rows.last().getByRole("button", { name: "Delete" }).click();
      await until(async () => (await rows.count()) === 1);
      assert.deepEqual(await statuses(), ["succeeded"]);
    },
    { refusals: [409] },
  ),
);
