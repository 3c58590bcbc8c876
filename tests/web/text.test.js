// The modules that work on text alone, tried on seeded random input.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { curlCommand } from "../../server/web/page/api/curl.js";
import { without, withValue } from "../../server/web/page/scene/json-edits.js";
import { pathOf, Places } from "../../server/web/page/scene/json-places.js";

let seed = 1;
/** @param {number} count */
const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
/** @type {<T>(choices: T[]) => T} */
const pick = (choices) => choices[below(choices.length)];

const words = ["objects", "a", "", '"', "\\", "}],:", "é😀", "a/b~", "0", "\n"];

/** @type {(depth: number) => any} */
function randomValue(depth) {
  if (depth === 0 || below(4) === 0) return pick([null, true, -1.5e-7, 12, ...words]);
  const items = Array.from({ length: below(4) }, () => randomValue(depth - 1));
  return below(2) ? items : Object.fromEntries(items.map((item) => [pick(words), item]));
}

/** @type {(value: any) => string[][]} */
const pathsIn = (value) =>
  Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, member]) => [
    [key],
    ...pathsIn(member).map((path) => [key, ...path]),
  ]);

/** @type {(value: any, path: string[]) => any} */
const valueAt = (value, path) => path.reduce((inner, key) => inner[key], value);

test("finding, setting and removing a member agree with JSON.parse", () => {
  for (let round = 0; round < 2000; round++) {
    const root = { [pick(words)]: randomValue(3), [pick(words)]: randomValue(2) };
    const text = ` ${JSON.stringify(root, null, pick([0, 2, "\t"]))}\n`;
    const path = pick(pathsIn(root));
    const { from, to } = new Places(text).find(path);
    assert.deepEqual(JSON.parse(text.slice(from, to)), valueAt(root, path));

    const [parent, key] = [valueAt(root, path.slice(0, -1)), path[path.length - 1]];
    parent[key] = randomValue(2);
    const changed = withValue(text, path, parent[key]);
    assert.deepEqual(JSON.parse(changed), root);
    assert.ok(changed.startsWith(text.slice(0, from)) && changed.endsWith(text.slice(to)));

    if (Array.isArray(parent)) continue;
    const removed = without(changed, path);
    assert.deepEqual(JSON.parse(withValue(removed, path, parent[key])), root);
    delete parent[key];
    assert.deepEqual(JSON.parse(removed), root);
  }
});

test("a pointer's escapes are undone in the right order", () => {
  assert.deepEqual(pathOf("/a~1b/~01/0"), ["a/b", "~1", "0"]);
});

test("a shell hands curl the address and the body as they are", () => {
  const address = "http://localhost/it's?a=$(false)&b=`false`";
  const body = "SCENE\nSCENE_\n\t'\" $HOME `false` \\\n!! é\n";
  const command = curlCommand({ address, body, output: "a b.png", needsKey: false });
  for (const shell of ["sh", "bash"]) {
    const echo = `curl() { printf '%s\\n' "$3" "$5"; cat; }\n${command}`;
    assert.equal(execFileSync(shell, ["-c", echo]).toString(), `${address}\na b.png\n${body}`);
  }
});
