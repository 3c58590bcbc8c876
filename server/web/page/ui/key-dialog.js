// Asks for an API key once the server has asked for one.

import { apiKey, request } from "../api/client.js";
import { byId, part } from "../base/dom.js";
import { messageOf } from "../base/wording.js";

/** @param {() => void} onChange Called with another key in place, or none. */
export function setUpKeyDialog(onChange) {
  const dialog = byId("key-dialog", HTMLDialogElement);
  const input = byId("key", HTMLInputElement);

  /** @param {string} text */
  function complain(text) {
    part("key-error").textContent = text;
    input.ariaInvalid = String(text !== "");
  }

  function open() {
    if (dialog.open) return;
    input.value = "";
    complain("");
    part("forget-key").hidden = !apiKey.get();
    dialog.showModal();
  }

  /** @param {string} key */
  async function tryKey(key) {
    if (/[^!-~]/.test(key)) return complain("A key has no spaces, and only ASCII characters.");
    const previous = apiKey.get();
    apiKey.set(key);
    try {
      await request("v1/limits");
      dialog.close();
      onChange();
    } catch (error) {
      apiKey.set(previous);
      complain(messageOf(error));
      input.select();
    }
  }

  // Once for each key is enough, and the reference can be read without one.
  const refused = new Set();
  apiKey.onRefused = () => {
    part("key-button").hidden = false;
    if (!refused.has(apiKey.get()) && !part("playground").hidden) open();
    refused.add(apiKey.get());
  };
  part("key-button").hidden = !apiKey.get();
  part("key-button").onclick = part("enter-key").onclick = open;
  part("key-form").onsubmit = (event) => {
    event.preventDefault();
    tryKey(input.value.trim());
  };
  part("forget-key").onclick = () => {
    apiKey.set("");
    dialog.close();
    onChange();
  };
}
