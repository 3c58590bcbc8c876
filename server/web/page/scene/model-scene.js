// The scene that a model gets when it comes without one.

import { Scene } from "./scene.js";

/** @param {{name: string}[]} models */
export function sceneShowing(models) {
  const objects = models.map(
    ({ name }) => `    {"type": "model", "asset": ${JSON.stringify(name)}}`,
  );
  const text = `{
  "width": 800, "height": 600, "antialias": 2,
  "background": "#2b3240", "ambient": 0.2,
  "camera": {"azimuth": 30, "elevation": 20, "up": [0, 1, 0]},
  "objects": [
${objects.join(",\n")}
  ]
}
`;
  return new Scene(models[0].name.replace(/\w+$/, "json"), text);
}
