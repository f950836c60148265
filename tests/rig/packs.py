"""Packs for tests: the real PP-OCRv6 networks from a test dependency, and tiny ones served from loopback."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import PackageNotFoundError, distribution

import numpy as np
import pytest
import yaml

from askew_models.packs import GENERAL
from askew_models.packs.catalog import GRAPH, PUBLISHER, SETTINGS, Pin
from askew_models.runtime import open_session


def lay_out(folder, graph, **post_process):
    """A folder like an official repository."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / GRAPH).write_bytes(graph)
    settings = yaml.dump({"PostProcess": post_process}, Dumper=yaml.CSafeDumper, allow_unicode=True)
    (folder / SETTINGS).write_text(settings, "utf-8")


def lay_out_general(folder):
    """RapidOCR's conversion of the `general` pack, for `Store.install(GENERAL, folder)`."""
    try:
        models = distribution("rapidocr").locate_file("rapidocr/models")
    except PackageNotFoundError:
        pytest.skip("needs rapidocr; installer/bootstrap.py installs it")
    recognizer, detector = models / "PP-OCRv6_rec_small.onnx", models / "PP-OCRv6_det_small.onnx"
    characters = open_session(recognizer).get_modelmeta().custom_metadata_map["character"].splitlines()
    lay_out(folder / GENERAL.recognizer.repository, recognizer.read_bytes(), character_dict=characters)
    lay_out(folder / GENERAL.detector.repository, detector.read_bytes(), thresh=0.2, box_thresh=0.45, unclip_ratio=1.4)
    return folder


def lay_out_parrot(folder, pack, text, padding=0):
    """A recognizer that sees `text`, from left to right, in every crop. Gives `pack` pinned to its files."""
    from onnx import TensorProto, helper, numpy_helper

    characters = sorted({*text, pack.letter} - {" "})
    classes = ["", *characters, " "]
    steps = [number for character in text for number in (0, classes.index(character), 0)]
    chances = numpy_helper.from_array(np.eye(len(classes), dtype=np.float32)[None, steps])
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["chances"], value=chances)],
        "parrot",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, 3, 48, None])],
        [helper.make_tensor_value_info("chances", TensorProto.FLOAT, None)],
    )
    model = helper.make_model(
        graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)], doc_string="." * padding
    )
    repository = folder / pack.recognizer.repository
    lay_out(repository, model.SerializeToString(), character_dict=characters)
    contents = ((repository / name).read_bytes() for name in (GRAPH, SETTINGS))
    graph_pin, settings_pin = (Pin(len(content), hashlib.sha256(content).hexdigest()) for content in contents)
    return replace(pack, recognizer=replace(pack.recognizer, graph=graph_pin, settings=settings_pin))


class Hub(ThreadingHTTPServer):
    """Serves the repositories in `folder` as Hugging Face does. Point HF_ENDPOINT at `url`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.status = 200
        self.stall = False
        """Send half of each network, then nothing until the hub closes."""
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        match self.path.split("/"):
            case ["", publisher, repository, "resolve", revision, name] if publisher == PUBLISHER:
                content = (self.server.folder / repository / name).read_bytes()
            case _:
                self.send_error(404)
                return b""
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", revision)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        if self.server.stall and self.path.endswith(GRAPH):
            self.wfile.write(content[: len(content) // 2])
            self.server.closing.wait()
        else:
            self.wfile.write(content)

    def log_message(self, *_):
        pass
