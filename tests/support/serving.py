"""A real server on a free loopback port, and a client for it."""

import json
import socket
import time

import httpx


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for a condition and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


class Client(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=300, trust_env=False, **options)

    def upload(self, path, content, name="upload.csv", **fields):
        return self.post(path, files={"file": (name, content)}, data=fields)

    def updates(self, name, *args):
        """Each update of a streaming endpoint. An error arrives as {"error": sentence}."""
        event = self.post(f"/gradio_api/call/{name}", json={"data": args}).json()["event_id"]
        with self.stream("GET", f"/gradio_api/call/{name}/{event}") as response:
            kind = ""
            for line in response.iter_lines():
                if line.startswith("event: "):
                    kind = line[7:]
                elif line.startswith("data: ") and kind in ("generating", "error"):
                    data = json.loads(line[6:])
                    yield data if kind == "error" else data[0]

    def answer(self, name, *args):
        return list(self.updates(name, *args))[-1]

    def settle(self):
        eventually(lambda: not self.get("/api/status").json()["jobs_pending"], 300)
