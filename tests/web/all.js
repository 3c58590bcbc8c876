// Every test of the playground, in one process, so that they share a browser and a server.

import { after, describe } from "node:test";
import { browser, server } from "./visit.js";

const topics = ["text", "page", "editing", "orbit", "files", "panes", "taking-away"];

describe("the playground", async () => {
  after(() => Promise.all([browser.close(), server.stop()]));
  for (const topic of topics) await import(`./${topic}.test.js`);
});
