// Downloads, and the command that draws the picture outside the page.

import { addressOf, apiKey, request } from "../api/client.js";
import { curlCommand } from "../api/curl.js";
import { byId, el, part } from "../base/dom.js";
import { toast, toastFailure } from "./toast.js";

/** @import { Frame, Workspace } from "../workspace.js" */

const downloads = {
  "color.png": "Picture",
  "color.jpg": "Picture, smaller",
  "color.npy": "Linear colour",
  "depth.npy": "Depth",
  "depth_preview.png": "Depth, as greys",
  "normal.npy": "Normals",
  "normal.png": "Normals, as colours",
  "mask.png": "Mask",
  "object_id.npy": "Object ids",
  "report.json": "Report",
};

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Frame} frame */
function commandFor({ request: { body, query }, output }) {
  const address = addressOf("v1/render", { ...query, outputs: output });
  return curlCommand({ address, body, output, needsKey: apiKey.get() !== "" });
}

/** @param {Workspace} workspace */
function setUpCurl(workspace) {
  const command = part("curl-command");
  const status = part("curl-status");

  async function copy() {
    try {
      await navigator.clipboard.writeText(command.textContent ?? "");
      status.textContent = "Copied to the clipboard.";
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      getSelection()?.selectAllChildren(command);
      status.textContent = "The command is selected: press Ctrl+C or ⌘C.";
    }
  }

  part("curl-copy").onclick = copy;
  part("curl").onclick = () => {
    if (!workspace.frame) return;
    command.textContent = commandFor(workspace.frame);
    part("curl-key-note").hidden = !apiKey.get();
    part("curl-files-note").hidden = workspace.scene.attachments.files.length === 0;
    status.textContent = "";
    byId("curl-dialog", HTMLDialogElement).showModal();
    copy();
  };
}

/** @param {Workspace} workspace */
function setUpDownloads(workspace) {
  const menu = part("downloads");

  /** @type {(label: string, file: string, action: () => Promise<void>) => HTMLButtonElement} */
  function item(label, file, action) {
    const onclick = () => {
      menu.hidePopover();
      toastFailure(action)();
    };
    return el("button", { onclick }, label, el("code", {}, file));
  }

  /** @param {string} output */
  async function saveOutput(output) {
    const { frame, scene } = workspace;
    if (!frame) return toast("There is no picture yet.");
    const { body, query } = frame.request;
    const response = await request("v1/render", { body, query: { ...query, outputs: output } });
    save(await response.blob(), `${scene.name.replace(/\.\w+$/, "")}-${output}`);
  }

  const saveScene = async () => save(new Blob([workspace.scene.text]), workspace.scene.name);
  const outputs = Object.entries(downloads).map(([output, label]) =>
    item(label, output, () => saveOutput(output)),
  );
  menu.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    const button = part("download").getBoundingClientRect();
    menu.style.setProperty("--top", `${button.bottom}px`);
    menu.style.setProperty("--right", `${document.documentElement.clientWidth - button.right}px`);
    for (const output of outputs) output.disabled = !workspace.frame;
    menu.replaceChildren(item("Scene", workspace.scene.name, saveScene), el("hr"), ...outputs);
  });
}

/** @param {Workspace} workspace */
export function setUpTakingAway(workspace) {
  setUpCurl(workspace);
  setUpDownloads(workspace);
  workspace.drawn.listen(() => (byId("curl", HTMLButtonElement).disabled = !workspace.frame));
}
