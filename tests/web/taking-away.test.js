// "Copy as curl" and the downloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ball } from "./scenes.js";
import { copiedCommand, run } from "./shell.js";
import { visiting } from "./visit.js";

test(
  "the command and the downloads give what is shown",
  visiting(async (visit) => {
    const { page, server } = visit;
    const comment = 'it\'s "$HOME" `false` $(false) \\ ! é';
    const camera = { position: [4, 2, 4] };
    await visit.write(
      ball({
        comment,
        camera: undefined,
        cameras: [{}, camera],
        outputs: ["mask.png", "depth.npy"],
      }),
    );
    await page.getByRole("combobox", { name: "Camera" }).selectOption("2 of 2");
    await page.getByLabel("Normals").check();
    await visit.settle();
    assert.ok(await visit.shows(run(await copiedCommand(visit), server, "normal.png")));

    /** @param {string} name */
    async function download(name) {
      await page.getByRole("button", { name: "Download" }).click();
      return visit.download(page.getByRole("button", { name }));
    }
    assert.deepEqual(await download("depth.npy"), {
      name: "hello-depth.npy",
      bytes: await server.render(JSON.stringify(ball({ camera })), "outputs=depth.npy"),
    });
    assert.equal((await download("hello.json")).bytes.toString(), await visit.text());

    await visit.openExample("grading/assignment/mirrors.test");
    await page.getByLabel("Colour", { exact: true }).check();
    await page.getByLabel("Anti-aliasing").selectOption("2");
    await visit.settle();
    assert.ok(await visit.shows(run(await copiedCommand(visit), server, "color.png")));
  }),
);
