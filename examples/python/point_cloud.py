"""Usage: point_cloud.py SCENE CLOUD.ply. Saves what the camera sees, in world space."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from to_numpy import View, render


def world_points(view: View) -> NDArray[np.float64]:
    """One point for each pixel that hit something, row by row."""
    row, column = np.nonzero(np.isfinite(view.depth))
    z = view.depth[row, column]
    lens = view.camera["intrinsics"]
    spread = z if view.camera["projection"] == "perspective" else 1
    x = (column - lens["cx"]) / lens["fx"] * spread
    y = (row - lens["cy"]) / lens["fy"] * spread
    to_world = np.linalg.inv(view.camera["pose"]["matrix"])
    return np.asarray(np.column_stack([x, y, z, np.ones_like(z)]) @ to_world[:3].T)


def save_ply(path: str, points: NDArray[np.float64], colors: NDArray[np.uint8]) -> None:
    header = ["ply", "format ascii 1.0", f"element vertex {len(points)}"]
    header += [f"property double {axis}" for axis in "xyz"]
    header += [f"property uchar {channel}" for channel in ("red", "green", "blue")]
    header += ["end_header"]
    np.savetxt(path, np.hstack([points, colors]), "%.12g", header="\n".join(header), comments="")


if __name__ == "__main__":
    view = render(Path(sys.argv[1]).read_bytes())
    save_ply(sys.argv[2], world_points(view), view.color[np.isfinite(view.depth), :3])
