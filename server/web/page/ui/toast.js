// A line of news that goes away by itself.

import { part } from "../base/dom.js";
import { messageOf } from "../base/wording.js";

let timer = 0;

/** @param {string} text */
export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => part("toast").replaceChildren(), 2500 + 50 * text.length);
}

/**
 * The action, made to tell the user if it fails.
 * @param {() => Promise<unknown>} action
 */
export const toastFailure = (action) => () => action().catch((error) => toast(messageOf(error)));
