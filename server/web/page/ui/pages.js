// The playground or the API's reference, as the address says.

import { part } from "../base/dom.js";
import { writeReference } from "../reference/reference.js";
import { toastFailure } from "./toast.js";

let isWritten = false;

async function showPage() {
  const isReference = location.hash.startsWith("#api");
  part("playground").hidden = part("actions").hidden = isReference;
  part("reference").hidden = !isReference;
  part("playground-link").ariaCurrent = isReference ? null : "page";
  part("reference-link").ariaCurrent = isReference ? "page" : null;
  document.title = isReference ? "Lambert API" : "Lambert playground";
  if (!isReference) return;

  if (!isWritten) await writeReference();
  isWritten = true;
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  for (const link of part("api-contents").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === location.hash ? "location" : null;
  }
}

/** @returns {() => void} Writes the reference anew, for which another key may show more. */
export function setUpPages() {
  const show = toastFailure(showPage);
  addEventListener("hashchange", show);
  show();
  return () => {
    isWritten = false;
    show();
  };
}
