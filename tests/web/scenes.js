// Small scenes, which cost the tests next to nothing to draw.

/** @param {object} [changes] */
export const ball = (changes) => ({
  width: 96,
  height: 64,
  background: 0.3,
  camera: { position: [0, 0, 5] },
  lights: [{ type: "point", position: [3, 4, 5] }],
  objects: [
    { type: "sphere", material: { color: "#d04030", specular: 0.5 } },
    { type: "box", min: [-2, -1.2, -2], max: [2, -1, 2] },
  ],
  ...changes,
});

export const quadObj =
  "mtllib quad.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";
export const quadMtl = "newmtl a\nKd 0.1 0.8 0.2\n";

/** Markup that would run, or at least show as an element, if it were taken for markup. */
export const markup = "<img src=x onerror=alert(1)>";
