// Moving the camera. Where it ends up is checked by trigonometry, on the server's own report.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ball } from "./scenes.js";
import { until, visiting } from "./visit.js";

/** @import { Visit } from "./visit.js" */

const radians = Math.PI / 180;

/** @type {(azimuth: number, elevation: number, distance: number) => number[]} */
const around = (azimuth, elevation, distance) => [
  distance * Math.sin(azimuth * radians) * Math.cos(elevation * radians),
  distance * Math.sin(elevation * radians),
  distance * Math.cos(azimuth * radians) * Math.cos(elevation * radians),
];

/** @type {(actual: number[], expected: number[], tolerance?: number) => void} */
function assertNear(actual, expected, tolerance = 0.01) {
  const isNear = expected.every((x, i) => Math.abs(actual[i] - x) <= tolerance);
  assert.ok(isNear, `${actual} is not near ${expected}`);
}

/**
 * The camera that the server makes of the editor's text.
 * @param {Visit} visit
 */
async function seen(visit, query = "") {
  const report = await visit.server.render(await visit.text(), `outputs=report.json${query}`);
  const { pose, intrinsics, projection } = JSON.parse(report.toString()).views[0].camera;
  /** @type {number[][]} */
  const rows = pose.matrix.slice(0, 3);
  /** @param {number[]} point */
  function pixelOf(point) {
    const [x, y, z] = rows.map((row) => row.reduce((sum, m, i) => sum + m * (point[i] ?? 1), 0));
    const depth = projection === "perspective" ? z : 1;
    return [
      (intrinsics.fx * x) / depth + intrinsics.cx,
      (intrinsics.fy * y) / depth + intrinsics.cy,
    ];
  }
  const eye = [0, 1, 2].map((i) => -rows.reduce((sum, row) => sum + row[i] * row[3], 0));
  return { eye, pixelOf };
}

test(
  "a drag changes the camera's numbers and nothing else, and can be undone",
  visiting(async (visit) => {
    const text = `{ "width":96, "height":64, "comment": "camera: [0, 0, 5]",
	"camera" : { "position" : [ 0,
	                            0 , 5 ],   "fov": 40.0 },
	"objects": [{"type": "box", "min": [-1, -1, -1], "max": [1, 1, 1]}] }`;
    await visit.write(text);
    await visit.drag(-75, 50); // At 0.4° a pixel.
    assertNear((await visit.scene()).camera.position, around(30, 20, 5));
    const position = /(?<="position" : \[ )[-.\d]+(,\s+)[-.\d]+ , [-.\d]+/;
    assert.equal((await visit.text()).replace(position, "0$10 , 5"), text);
    await visit.assertShowsItsScene();
    assert.ok(await visit.page.locator("#pixel-empty").isVisible(), "a drag is not a click");

    await visit.press("ControlOrMeta+z");
    assert.equal(await visit.text(), text);
    await visit.page.mouse.wheel(0, -100);
    await until(async () => (await visit.text()) !== text);
    assertNear((await visit.scene()).camera.position, [0, 0, 5 / 1.2]);
    await visit.drag(0, 300, 1);
    assertNear((await visit.scene()).camera.position, around(0, 89, 5 / 1.2));
  }),
);

test(
  "every form of camera turns, zooms and pans alike, by the keys",
  visiting(async (visit) => {
    /** @type {(last: number, flip: number) => number[][]} */
    const matrix = (last, flip) => [
      [1, 0, 0, 0],
      [0, flip, 0, 0],
      [0, 0, flip, last],
    ];
    const position = [0, 0, 5];
    const intrinsics = { fx: 20, fy: 20, cx: 47.5, cy: 31.5 };
    const projection = "orthographic";
    const cameras = [
      undefined,
      { azimuth: 0, elevation: 0, projection },
      { position, view_height: 4 },
      { position, fov: 60, fov_axis: "x", projection },
      { position, intrinsics, projection },
      { pose: { matrix: matrix(5, -1), maps: "world_to_camera", axes: "opencv" }, intrinsics },
      {
        pose: { matrix: matrix(5, 1), maps: "camera_to_world", axes: "opengl" },
        view_height: 4,
        projection,
      },
    ];
    for (const camera of cameras) {
      await visit.write(ball({ camera, objects: [{ type: "sphere" }] }));
      const [azimuth, elevation] = camera ? [0, 0] : [30, 20];
      const distance = Math.hypot(...(await seen(visit)).eye);
      await visit.press("ArrowLeft", "ArrowLeft", "ArrowDown");
      const turned = await seen(visit);
      assertNear(turned.eye, around(azimuth + 10, elevation + 5, distance));

      // In the plane through the target, all is 1.2 times as large and 64/20 pixels farther down.
      const point = around(azimuth + 100, 0, 1);
      const [x, y] = turned.pixelOf(point);
      await visit.press("+", "Shift+ArrowDown");
      assertNear((await seen(visit)).pixelOf(point), [47.5 + 1.2 * (x - 47.5), y + 3.2], 0.1);
      assert.equal(Boolean((await visit.scene()).camera.pose), Boolean(camera?.pose));
    }
  }),
);

test(
  "the near side follows the hand in left-handed, z-up and course scenes",
  visiting(async (visit) => {
    /** @type {(near: number[], centre: number[], query?: string) => Promise<void>} */
    async function assertFollows(near, centre, query) {
      await visit.drag(40, 30, 1);
      const [x, y] = (await seen(visit, query)).pixelOf(near);
      assert.ok(x > centre[0] + 1 && y > centre[1] + 1, `${near} went to ${x}, ${y}`);
    }
    const objects = [{ type: "sphere" }];
    for (const camera of [{ position: [0, 0, 5] }, { azimuth: 0, elevation: 0 }]) {
      await visit.write(ball({ camera, objects, conventions: { handedness: "left" } }));
      await assertFollows([0, 0, 1], [47.5, 31.5]);
    }
    await visit.write(ball({ camera: { position: [0, -5, 0], up: [0, 0, 1] } }));
    await assertFollows([0, -1, 0], [47.5, 31.5]);

    await visit.openExample("grading/assignment/sphere.test");
    await visit.write(
      "size 96 64\n# camera 1 1 1\ncamera 0 0 5  0 0 0  0 1 0  45\nsphere 0 0 0 1\n",
    );
    await assertFollows([0, 0, 1], [47.5, 31.5], "&format=test");
    assert.match(
      await visit.text(),
      /# camera 1 1 1\ncamera \S+ \S+ \S+ {2}0 0 0 {2}0 1 0 {2}45\n/,
    );

    const view = "v\nfrom 0 0 5\nat 0 0 0\nup 0 1 0\nangle 45\nhither 1\nresolution 96 64\n";
    await visit.drop({ "ball.nff": `${view}l 3 4 5\nf 1 0 0 1 0 1 0 1\ns 0 0 0 1\n` });
    await until(async () => (await visit.text()).startsWith(view));
    await visit.settle();
    await assertFollows([0, 0, 1], [47.5, 31.5], "&format=nff");
  }),
);

test(
  "of several cameras, only the chosen one is drawn and moved",
  visiting(async (visit) => {
    const cameras = [{ position: [0, 3, 5] }, { name: "side", position: [5, 0, 0] }];
    await visit.write(ball({ camera: null, cameras }));
    await visit.page.getByRole("combobox", { name: "Camera" }).selectOption("side");
    await visit.settle();
    await visit.press("ArrowRight");
    const [first, second] = (await visit.scene()).cameras;
    assert.deepEqual(first, cameras[0]);
    assertNear(second.position, around(85, 0, 5));
    assert.ok(
      await visit.shows(await visit.server.render(JSON.stringify(ball({ camera: second })))),
    );
  }),
);

test(
  "moves that come while a picture is on its way are merged, and an edit cancels it",
  visiting(async (visit) => {
    const { page } = visit;
    await visit.write(ball({ renderer: "radiosity", antialias: 2, radiosity: { patches: 400 } }));
    /** @type {import("playwright-core").Route[]} */
    const held = [];
    await page.route("**/v1/render*", (route) => void held.push(route));
    await visit.picture.focus();
    for (let i = 0; i < 6; i++) await page.keyboard.press("ArrowLeft");
    await until(async () => held.length > 0);
    assert.equal(held.length, 1);
    assert.match(held[0].request().url(), /antialias=1/, "a slow scene moves as a draft");
    await held[0].continue();

    await until(async () => held.length > 1);
    assertNear(held[1].request().postDataJSON().camera.position, around(30, 0, 5));
    const cancelled = page.waitForEvent("requestfailed");
    await page.getByLabel("Z-buffer").check();
    assert.equal(await cancelled, held[1].request());
    await page.unroute("**/v1/render*");
    await visit.assertShowsItsScene();
  }),
);
