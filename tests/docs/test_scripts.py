"""The example scripts give right answers, from a server that needs a key and has a short queue."""

import json
from zipfile import ZipFile

import numpy as np
from PIL import Image

from fixture import WithServer


class Scripts(WithServer):
    def setUp(self) -> None:
        super().setUp()
        key = "a-key-for-a-test"
        self.environment.update(LAMBERT_API_KEYS=key, LAMBERT_API_KEY=key)
        self.serve("--queue-limit", "4")

    def python(self, script: str, *arguments: str, status: int = 0) -> str:
        return self.run_command("python3", "examples/python/" + script, *arguments, status=status)

    def test_a_cloud_lies_on_its_sphere(self) -> None:
        center, radius = [1, 2, 3], 0.5
        material = {"color": "#c08040", "unlit": True}
        sphere = {"type": "sphere", "center": center, "radius": radius, "material": material}
        for projection in ("perspective", "orthographic"):
            camera = {"position": [3, 3, 4], "look_at": [1, 2.2, 3], "projection": projection}
            scene = {"width": 80, "height": 60, "camera": camera, "objects": [sphere]}
            (self.folder / "scene.json").write_text(json.dumps(scene))
            self.python("point_cloud.py", "scene.json", "cloud.ply")
            body = (self.folder / "cloud.ply").read_text().split("end_header\n")[1]
            cloud = np.loadtxt(body.splitlines())
            self.assertGreater(len(cloud), 300)
            distances = np.linalg.norm(cloud[:, :3] - center, axis=1)
            np.testing.assert_allclose(distances, radius, atol=1e-4)
            self.assertTrue((cloud[:, 3:] == [0xC0, 0x80, 0x40]).all())

    def test_a_batch_keeps_each_picture_under_its_name(self) -> None:
        self.python("batch.py", "examples/models/house.obj", "views")
        self.assertEqual(len(list(self.folder.glob("views/*.png"))), 12)
        model = {"type": "model", "asset": "examples/models/house.obj", "material": {"color": 0.8}}
        camera = {"azimuth": 150, "elevation": 35}
        scene = {"renderer": "raytrace", "camera": camera, "objects": [model]}
        (self.folder / "scene.json").write_text(json.dumps(scene))
        self.run_command("lambert", "render", "scene.json", "-o", "expected.png")
        self.run_command("lambert", "compare", "expected.png", "views/150.png")

    def test_the_shell_batch_saves_each_scene(self) -> None:
        scenes = ["examples/hello.json", "examples/shading.json"]
        self.run_command("examples/shell/batch", "out", *scenes)
        for name, size in (("hello", (800, 450)), ("shading", (960, 540))):
            with ZipFile(self.folder / f"out/{name}.zip") as files:
                self.assertEqual(Image.open(files.open("color.png")).size, size)

    def test_a_mistake_is_shown(self) -> None:
        (self.folder / "wrong.json").write_text('{"objects": [{"type": "sphere", "radius": -1}]}')
        self.assertIn("/objects/0/radius", self.python("to_numpy.py", "wrong.json", status=1))
        shown = self.run_command("examples/shell/batch", "out", "wrong.json", status=1)
        self.assertIn("/objects/0/radius", shown)
