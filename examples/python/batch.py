"""Usage: batch.py MODEL FOLDER. Uploads a model once, and draws it from 12 sides as stored jobs."""

import sys
from pathlib import Path

from client import call


def submit(asset: str, azimuth: int) -> str:
    scene = {
        "renderer": "raytrace",
        "camera": {"azimuth": azimuth, "elevation": 35},
        "objects": [{"type": "model", "asset": asset}],
    }
    return str(call("POST", "/v1/jobs", json=scene).json()["id"])


def picture_of(job_id: str) -> bytes:
    while True:
        job = call("GET", f"/v1/jobs/{job_id}?wait=60").json()
        if job["status"] == "succeeded":
            return call("GET", job["outputs"]["color.png"]).content
        if job["status"] in ("failed", "cancelled"):
            raise RuntimeError(f"job {job_id} {job['status']}: {job['error']}")


if __name__ == "__main__":
    model, folder = Path(sys.argv[1]), Path(sys.argv[2])
    upload = call("POST", "/v1/assets", params={"name": model.name}, data=model.read_bytes())
    jobs = {azimuth: submit(upload.json()["asset"], azimuth) for azimuth in range(0, 360, 30)}
    folder.mkdir(parents=True, exist_ok=True)
    for azimuth, job_id in jobs.items():
        (folder / f"{azimuth:03}.png").write_bytes(picture_of(job_id))
