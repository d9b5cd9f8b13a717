"""`lifeos space` against a stand-in for the Hub, and the files that tell a Space how to build."""

import base64
import json
import subprocess
import sys
from functools import partial
from http.server import BaseHTTPRequestHandler
from importlib import metadata
from types import SimpleNamespace

import pytest

from core.runtime.models import choose_models
from core.runtime.settings import ROOT, Settings
from server.cli.space import FOR_THE_SPACE
from tests.support.installing import copy_checkout
from tests.support.programs import environment, mock_server, program
from tests.support.serving import free_port
from tests.support.space import front_matter

PRIVATE = ["data/personal/lifeos.db", "data/odd.py", "models/weights.gguf", "lifeos.yaml", "deploy/.env", "core/.env"]
PRIVATE += ["statement.csv", "static/mine/personal/memory.json"]


class Hub(BaseHTTPRequestHandler):
    """Like the real one, it takes text inside a commit and binary files only through LFS."""

    def __init__(self, *args, state):
        self.state = state
        super().__init__(*args)

    def reply(self, body, status=200):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def body(self):
        return self.rfile.read(int(self.headers["content-length"]))

    def do_GET(self):
        listed = [{"type": "file", "path": name, "size": 0, "oid": "0"} for name in self.state.files]
        self.reply({"error": "No."} if self.state.refusal else listed, self.state.refusal or 200)

    def do_PUT(self):
        self.state.large[self.path.rpartition("/")[2]] = self.body()
        self.reply({})

    def do_POST(self):
        body = self.body()
        if self.state.refusal:
            self.reply({"error": "No."}, self.state.refusal)
        elif self.path == "/api/repos/create":
            self.state.created = json.loads(body)
            self.reply({"url": f"{self.state.url}/spaces/ada/life"})
        elif self.path == "/api/spaces/ada/life/preupload/main":
            self.reply({"files": [self.mode(file) for file in json.loads(body)["files"]]})
        elif self.path.endswith("/info/lfs/objects/batch"):
            self.reply({"transfer": "basic", "objects": [self.place(one) for one in json.loads(body)["objects"]]})
        elif self.path == "/api/spaces/ada/life/commit/main":
            self.commit(map(json.loads, body.splitlines()))
        else:
            self.reply({}, 200 if self.path == "/api/validate-yaml" else 404)

    def mode(self, file):
        binary = b"\0" in base64.b64decode(file["sample"])
        return {"path": file["path"], "uploadMode": "lfs" if binary else "regular", "shouldIgnore": False}

    def place(self, one):
        return one | {"actions": {"upload": {"href": f"{self.state.url}/large/{one['oid']}"}}}

    def commit(self, lines):
        for line in lines:
            key, value = line["key"], line["value"]
            if key == "file":
                self.state.files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                self.state.files[value["path"]] = self.state.large[value["oid"]]
            elif key == "deletedFile":
                del self.state.files[value["path"]]
        self.state.commits += 1
        self.reply({"commitUrl": f"{self.state.url}/spaces/ada/life/commit/0", "commitOid": "0"})

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    state = SimpleNamespace(files={".gitattributes": b"", "core/gone.py": b""}, large={}, commits=0, refusal=None)
    with mock_server(partial(Hub, state=state)) as port:
        state.url = f"http://127.0.0.1:{port}"
        yield state


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A clone that has been used, with private files that were even added to git."""
    folder = copy_checkout(tmp_path_factory.mktemp("checkout"), *FOR_THE_SPACE)
    for name in PRIVATE:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("a private matter")
    (folder / "static/link.txt").symlink_to(folder / PRIVATE[0])
    for words in (["init", "--quiet"], ["add", "--force", "."]):
        subprocess.run([program("git"), *words], cwd=folder, check=True)
    (folder / "features/money/mine.csv").write_text("a private matter")
    return folder


@pytest.fixture
def space(checkout, hub, tmp_path):
    def run(*words):
        variables = environment(HF_ENDPOINT=hub.url, HF_TOKEN="made-up", HF_HOME=tmp_path, HF_HUB_DISABLE_XET=1)
        command = [sys.executable, "app.py", "space", "--data-dir", "static/mine", *words]
        return subprocess.run(command, cwd=checkout, env=variables, capture_output=True, text=True)

    return run


def test_the_source_goes_up_in_one_commit_and_nothing_private_does(space, hub):
    done = space("ada/life")
    assert done.returncode == 0, done.stderr
    assert (hub.created["type"], hub.created["sdk"], hub.commits) == ("space", "gradio", 1)
    for name in ("app.py", "requirements.txt", "static/js/main.js", "static/icon-512.png", "docs/screens/today.png"):
        assert hub.files[name] == (ROOT / name).read_bytes()
    assert [name for name, content in hub.files.items() if content == b"a private matter"] == []
    assert ("core/gone.py" in hub.files, ".gitattributes" in hub.files) == (False, True)
    assert "features/money/mine.csv" in done.stderr


def test_the_list_is_printed_without_asking_the_hub(space, hub):
    assert "app.py" in space("ada/life", "--list").stdout.split()
    assert not hasattr(hub, "created")


@pytest.mark.parametrize(("status", "words"), [(401, "HF_TOKEN"), (402, "paid plan"), (None, "cannot be reached")])
def test_a_refusal_is_one_sentence(space, hub, status, words):
    hub.refusal = status
    if not status:
        hub.url = f"http://127.0.0.1:{free_port()}"
    done = space("ada/life")
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_a_space_is_told_the_locked_versions():
    first = (ROOT / "pre-requirements.txt").read_text().splitlines()
    assert first[-1].split()[0] in (ROOT / "requirements.txt").read_text().splitlines()
    assert f"--find-links {Settings.model_fields['llama_wheels'].default}" in first
    assert front_matter(ROOT)["sdk_version"] == metadata.version("gradio")


def test_a_space_preloads_every_model_that_it_starts_with():
    preloaded = " ".join(front_matter(ROOT)["preload_from_hub"])
    models = choose_models(Settings(model="standard"))
    assert [slot.name for slot in (models.chat, models.embedding, models.encoder) if slot.name not in preloaded] == []
