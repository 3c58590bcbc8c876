// The explanation of one pixel, which follows the scene as it changes.

import { requestJson } from "../api/client.js";
import { byId, el, fill, part } from "../base/dom.js";
import { Latest } from "../base/signal.js";
import { messageOf } from "../base/wording.js";
import { nameOf, swatch, workingOf } from "./working.js";

/** @import { Explanation } from "../api/answers.js" */
/** @import { Tabs } from "../ui/tabs.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {Explanation} pixel */
function summaryOf({ color, depth, ...face }) {
  const hit =
    depth === null ? "nothing is hit" : `depth ${Number(depth.toPrecision(7))} · ${nameOf(face)}`;
  const bytes = el("b", { className: "numbers" }, color.join(", "));
  return [swatch(color), bytes, el("span", { className: "muted" }, hit)];
}

/** @param {Explanation} pixel */
function show(pixel) {
  const { samples } = pixel;
  const menu = byId("sample", HTMLSelectElement);
  const chosen = menu.length === samples.length ? menu.selectedIndex : samples.length >> 1;
  fill(menu, ...samples.map((_, i) => new Option(`${i + 1} of ${samples.length}`)));
  menu.selectedIndex = chosen;
  part("sample-field").hidden = samples.length < 2;

  const showSample = () => fill(part("working"), ...workingOf(samples[menu.selectedIndex]));
  menu.onchange = showSample;
  showSample();
  fill(part("pixel-summary"), ...summaryOf(pixel));
}

/** @param {HTMLElement} message */
function showOnly(message) {
  part("sample-field").hidden = true;
  fill(part("pixel-summary"), message);
  fill(part("working"));
}

/**
 * @param {Workspace} workspace
 * @param {Tabs} tabs
 * @returns {(x: number, y: number) => void} Picks the pixel at these shares of the picture.
 */
export function setUpPixelPane(workspace, tabs) {
  const inputs = [byId("pixel-x", HTMLInputElement), byId("pixel-y", HTMLInputElement)];
  const marker = part("marker");
  const work = new Latest();
  let isPicked = false;

  /** Keeps the pixel inside the picture, and marks it there. @param {number[]} size */
  function settlePixel(size) {
    return inputs.map((input, i) => {
      const at = Math.max(0, Math.min(size[i] - 1, Math.floor(input.valueAsNumber || 0)));
      input.value = String(at);
      input.max = String(size[i] - 1);
      marker.style.setProperty(["left", "top"][i], `${(100 * (at + 0.5)) / size[i]}%`);
      return String(at);
    });
  }

  async function update() {
    const { frame } = workspace;
    const signal = work.begin();
    marker.hidden = !isPicked || tabs.current !== "pixel";
    part("pixel-empty").hidden = isPicked;
    part("pixel-result").hidden = !isPicked;
    if (marker.hidden || !frame) return;

    const [x, y] = settlePixel([frame.width, frame.height]);
    const { body, query } = frame.request;
    part("pixel-pane").ariaBusy = "true";
    if (!frame.isFinished) return;
    try {
      show(await requestJson("v1/explain", { body, query: { ...query, x, y }, signal }));
    } catch (error) {
      if (signal.aborted) return;
      showOnly(el("p", { className: "complaint" }, messageOf(error)));
    }
    part("pixel-pane").ariaBusy = "false";
  }

  /** @type {(x: number, y: number) => void} */
  function pick(x, y) {
    if (!workspace.frame) return;
    const { width, height } = workspace.frame;
    [inputs[0].valueAsNumber, inputs[1].valueAsNumber] = [x * width, y * height];
    if (!isPicked) showOnly(el("p", { className: "muted" }, "Working it out…"));
    isPicked = true;
    if (tabs.current === "pixel") update();
    else tabs.show("pixel");
  }

  for (const input of inputs) input.onchange = update;
  tabs.shown.listen(update);
  workspace.drawn.listen(update);
  workspace.changed.listen((cause) => (isPicked &&= cause !== "open"));
  part("picture").addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    pick(0.5, 0.5);
    inputs[0].focus();
  });
  return pick;
}
