// The editor, its marks, and the switches.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, markup } from "./scenes.js";
import { visiting } from "./visit.js";

/**
 * The stretches of the editor's text that are marked.
 * @param {import("./visit.js").Visit} visit
 * @param {"error" | "warning"} severity
 * @returns {Promise<string[]>}
 */
const marked = ({ page }, severity) =>
  page.$eval(
    ".CodeMirror",
    (/** @type {any} */ { CodeMirror: editor }, className) =>
      editor
        .getAllMarks()
        .filter((/** @type {any} */ mark) => mark.className === className)
        .map((/** @type {any} */ mark) => editor.getRange(mark.find().from, mark.find().to)),
    `mark-${severity}`,
  );

test(
  "errors and warnings are marked at their place, as text",
  visiting(
    async (visit) => {
      const { page } = visit;
      await visit.write('{"objects": [],\n "name": "😀é", @ }');
      assert.deepEqual(await marked(visit, "error"), ["@"]);
      assert.ok(await page.getByText("last good picture").isVisible());
      assert.ok(await page.getByLabel("Shading").isDisabled());
      await visit.write('{"objects": [\n\n');
      assert.deepEqual(await marked(visit, "error"), ["["]);

      await visit.write(`{"${markup}": 1, "materials": {"a/b": {"ior": "x"}},
    "outputs": ["colour.gif"], "cameras": [{}, {"fov": 500}],
    "objects": [{"type": "sphere", "radius": -1},
                {"type": "box", "min": [0, 0, 0]}]}`);
      assert.deepEqual(await marked(visit, "error"), [
        `"${markup}": 1`,
        '"ior": "x"',
        '"colour.gif"',
        '"fov": 500',
        '"radius": -1',
        '{"type": "box", "min": [0, 0, 0]}',
      ]);
      assert.ok((await page.innerText("#findings")).includes(markup));
      assert.equal(await page.locator("#source img").count(), 0);
      await page.getByRole("button", { name: "radius must be above 0" }).click();
      await page.keyboard.press("Delete");
      assert.match(await visit.text(), /"sphere", radius"/, "the list leads to the place");

      const lights = [{ type: "point", position: [0, 0, 9], color: [255, 255, 255] }];
      await visit.write(ball({ lights, camera: { position: [0, 0, 5], look_at: [0, 0, 9] } }));
      assert.deepEqual(await marked(visit, "error"), []);
      assert.deepEqual(await marked(visit, "warning"), [
        '"camera":{"position":[0,0,5],"look_at":[0,0,9]}',
        '"color":[255,255,255]',
      ]);

      await visit.openExample("grading/assignment/sphere.test");
      await visit.write("size 8 8\nsphre 0 0 0 1\n");
      assert.deepEqual(await marked(visit, "error"), ["sphre 0 0 0 1"]);
    },
    { refusals: [400, 422] },
  ),
);

test(
  "the switches follow the text, and write into it in its own style",
  visiting(async (visit) => {
    const { page } = visit;
    const text = JSON.stringify(ball({ shading: "FLAT" }), null, "\t");
    await visit.write(text);
    await visit.assertShowsItsScene();
    assert.equal(await page.getByLabel("Shading").inputValue(), "flat");
    assert.ok(await page.getByLabel("Z-buffer").isChecked());

    await page.getByLabel("Shading").selectOption("phong");
    await page.getByLabel("Anti-aliasing").selectOption("4");
    await page.getByLabel("Ray tracer").check();
    const added = '"antialias": 4,\n\t"renderer": "raytrace",\n\t"objects"';
    assert.equal(await visit.text(), text.replace("FLAT", "phong").replace('"objects"', added));
    await visit.assertShowsItsScene();

    await page.getByLabel("Depth", { exact: true }).check();
    await visit.assertShowsItsScene("outputs=depth_preview.png");
    await page.getByLabel("Normals").check();
    await visit.assertShowsItsScene("outputs=normal.png");

    const edited = await visit.text();
    await visit.openExample("grading/assignment/shadows.test");
    await page.getByLabel("Colour", { exact: true }).check();
    await page.getByLabel("Z-buffer").check();
    await visit.assertShowsItsScene("format=test&renderer=zbuffer");
    await visit.openExample("hello.json");
    assert.equal(await visit.text(), edited, "a scene keeps its edits while another is open");
    await page.getByRole("button", { name: "Reset" }).click();
    assert.equal((await visit.scene()).width, 800);
  }),
);

test(
  "a server that is away is named as the cause, and can be tried again",
  visiting(
    async (visit) => {
      await visit.page.route("**/v1/render*", (route) => route.abort(), { times: 1 });
      await visit.write(ball());
      assert.match(await visit.page.innerText("#stage-alert"), /does not answer/);
      await visit.page.getByRole("button", { name: "Try again" }).click();
      await visit.assertShowsItsScene();
    },
    { refusals: ["ERR_FAILED"] },
  ),
);
