"""Calls the server at LAMBERT_URL, with the key in LAMBERT_API_KEY if it needs one."""

import os
import time
from typing import Any

import requests

URL = os.environ.get("LAMBERT_URL", "http://localhost:8080")

session = requests.Session()
if "LAMBERT_API_KEY" in os.environ:
    session.headers["Authorization"] = "Bearer " + os.environ["LAMBERT_API_KEY"]


def call(method: str, path: str, **options: Any) -> requests.Response:
    """Waits while the server is busy, and raises its own words for an error."""
    while True:
        answer = session.request(method, URL + path, timeout=660, **options)
        if answer.ok:
            return answer
        if "Retry-After" not in answer.headers:
            raise RuntimeError(f"{answer.status_code}: {answer.text}")
        time.sleep(float(answer.headers["Retry-After"]))
