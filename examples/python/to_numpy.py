"""Usage: to_numpy.py SCENE. Draws a scene of one view into NumPy arrays."""

import io
import json
import sys
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from client import call


class View(NamedTuple):
    color: NDArray[np.uint8]  # height × width × RGB or RGBA
    depth: NDArray[np.float32]  # along the view axis; infinity where nothing is hit
    camera: dict[str, Any]  # `intrinsics`, `pose` and `projection`


def render(scene: bytes) -> View:
    answer = call("POST", "/v1/render?outputs=color.png,depth.npy,report.json", data=scene)
    files = ZipFile(io.BytesIO(answer.content))
    return View(
        color=np.array(Image.open(files.open("color.png"))),
        depth=np.load(files.open("depth.npy")),
        camera=json.loads(files.read("report.json"))["views"][0]["camera"],
    )


if __name__ == "__main__":
    view = render(Path(sys.argv[1]).read_bytes())
    print(f"colour {view.color.shape}, depth {view.depth.shape}, nearest {view.depth.min():.2f}")
