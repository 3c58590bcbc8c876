// The page as a whole: how it is served, keys, the reference, the keyboard and small screens.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { ball } from "./scenes.js";
import { startServer } from "./server.js";
import { copiedCommand, run } from "./shell.js";
import { server, visiting } from "./visit.js";

test("the files are served whole, under a strict policy, and only once", async () => {
  const page = await server.call("/");
  const policy = page.headers.get("Content-Security-Policy") ?? "";
  assert.match(policy, /default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);

  const model = await server.call("/web/examples/models/gear.stl");
  assert.deepEqual(
    Buffer.from(await model.arrayBuffer()),
    readFileSync("examples/models/gear.stl"),
  );

  const headers = { "If-None-Match": page.headers.get("ETag") ?? "" };
  assert.equal((await fetch(server.origin, { headers })).status, 304);
  assert.equal((await fetch(`${server.origin}/web/main.js`, { headers })).status, 200);
  assert.equal((await fetch(`${server.origin}/web/none.js`)).status, 404);
});

test(
  "every example opens and is drawn",
  visiting(async (visit) => {
    const options = visit.page.locator("#scene-menu option");
    const paths = await options.evaluateAll((all) =>
      all.map((each) => each.getAttribute("value") ?? ""),
    );
    for (const name of readdirSync("examples").filter((each) => each.endsWith(".json"))) {
      assert.ok(paths.includes(name), name);
    }
    await visit.page.getByLabel("Depth", { exact: true }).check(); // The cheapest to draw.
    for (const path of paths.filter((each) => each !== "hello.json")) {
      await visit.openExample(path);
      assert.equal(await visit.page.innerText("#findings-summary"), "No problems", path);
      assert.ok(await visit.picture.isVisible(), path);
    }
  }),
);

test("a server with keys asks for one, and the command leaves it out", async (t) => {
  const key = "s3cret-key";
  const host = await startServer(key);
  t.after(() => host.stop());
  await visiting(
    async (visit) => {
      const { page } = visit;
      const dialog = page.getByRole("dialog", { name: "needs an API key" });
      await dialog.getByLabel("API key", { exact: true }).fill("wrong");
      await page.keyboard.press("Enter");
      await dialog.getByText("does not know this API key").waitFor();
      await dialog.getByRole("button", { name: "Not now" }).click();

      await page.getByRole("button", { name: "Enter a key" }).click();
      await page.keyboard.insertText(` ${key} `);
      await page.keyboard.press("Enter");
      await dialog.waitFor({ state: "hidden" });
      await visit.write(ball());
      await visit.assertShowsItsScene();

      const command = await copiedCommand(visit);
      assert.ok(!command.includes(key));
      assert.ok(await visit.shows(run(command, host, "color.png", { LAMBERT_API_KEY: key })));

      await page.reload();
      await visit.assertShowsItsScene();
      assert.deepEqual(await visit.scene(), ball(), "a reload keeps the scene and the key");
    },
    { host, refusals: [401], device: {} },
  )();
});

test(
  "the reference has every operation and scene key, and no dead link",
  visiting(async ({ page }) => {
    await page.getByRole("link", { name: "API", exact: true }).click();
    await page.getByRole("heading", { name: "Draw a scene and wait for it" }).waitFor();
    const api = await (await server.call("/openapi.json")).json();
    const documented = Object.entries(api.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => method.toUpperCase() + path),
    );
    const routes = (await page.locator(".route").allTextContents()).map((text) =>
      text.replace("needs no key", ""),
    );
    assert.deepEqual(routes.sort(), documented.sort());

    const schema = await (await server.call("/v1/schema")).json();
    const keys = await page.locator('[id="api/Scene"] .key').allTextContents();
    assert.deepEqual(keys, Object.keys(schema.properties));

    const dead = await page.$$eval('#reference a[href^="#"]', (links) =>
      links
        .map((link) => link.getAttribute("href") ?? "")
        .filter((to) => !document.getElementById(to.slice(1))),
    );
    assert.deepEqual(dead, []);
    assert.doesNotMatch(await page.innerText("#reference"), /undefined|\[object|NaN by/);
  }),
);

test(
  "Tab goes through every control, and each shows the focus and has a name",
  visiting(async ({ page }) => {
    const stops = [];
    while (stops.at(-1) !== "pixel-pane" && stops.length < 40) {
      await page.keyboard.press("Tab");
      const { id, isMarked } = await page.evaluate(() => {
        const focused = document.activeElement ?? document.body;
        const box = focused.closest("#editor, .segments") ?? focused;
        const styles = [getComputedStyle(focused.closest(".segments label") ?? focused)];
        const ring = getComputedStyle(box, "::after").borderTopStyle !== "none";
        const filled = box.matches(".splitter") && styles[0].backgroundColor !== "rgba(0, 0, 0, 0)";
        return { id: box.id, isMarked: ring || filled || styles[0].outlineStyle === "solid" };
      });
      assert.ok(isMarked, `${id} does not show the focus`);
      stops.push(id);
    }
    for (const id of [
      "curl",
      "download",
      "run-job",
      "scene-menu",
      "editor",
      "renderer",
      "picture",
      "output",
      "pixel-tab",
    ]) {
      assert.ok(stops.includes(id), `Tab never reaches ${id}`);
    }
    const tree = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(tree, /- (button|combobox|textbox|radio|link|tab|separator|img)(?! ")\b/);

    await page.getByRole("tab", { name: "Pixel" }).press("ArrowLeft");
    assert.ok(await page.getByRole("tabpanel", { name: "Jobs" }).isVisible());
  }),
);

test(
  "a phone in the dark gets a dark page that fits its width",
  visiting(
    async (visit) => {
      const { page } = visit;
      const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      await visit.assertShowsItsScene();
      assert.equal(await overflow(), 0);
      await visit.openExample("many-views.json");
      await visit.press("Enter");
      await page.getByText("Local colour").first().waitFor();
      assert.equal(await overflow(), 0);
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.ok(
        background.match(/\d+/g)?.every((level) => Number(level) < 64),
        background,
      );

      await page.getByRole("link", { name: "API", exact: true }).click();
      await page.locator("article").first().waitFor();
      assert.equal(await overflow(), 0);
      assert.equal(await page.evaluate(() => scrollY), 0, "the way back is out of sight");
    },
    { device: { viewport: { width: 320, height: 700 }, colorScheme: "dark" } },
  ),
);
