"""ONNX Runtime, set up once: CPU only, no telemetry, no spinning."""

import os
from pathlib import Path

# Linux and macOS read this at import; Windows needs the call below.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime import InferenceSession

onnxruntime.disable_telemetry_events()

WEIGHTS = Path(__file__).with_name("weights")
"""The folder of the shipped int8 networks."""


def open_session(path: Path, threads: int = 1) -> InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every picture has its own size, so a remembered plan or arena would only hold on to the largest.
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])
