"""The one way into ONNX Runtime: no telemetry, and no file read but the graph's own."""

import os
import re
from pathlib import Path

# Else it stores a device id in the home folder, and reports to Microsoft. It reads this on import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from defext_allennlp.core.errors import InputError

# For Windows' own tracing, and for a program that imported ONNX Runtime before this module.
onnxruntime.disable_telemetry_events()

# Wherever in a graph a tensor lies, it names a data file under the key "location". Protobuf puts
# the key's length before it: the byte 8, or a padded varint, which ends in 0. A search for that
# needs no parser and no second copy of the weights.
_EXTERNAL_DATA = re.compile(rb"location(?<=[\x08\x00]location)")


def open_session(file: Path) -> onnxruntime.InferenceSession:
    """A session on one CPU thread. A graph that keeps data in other files is refused."""
    graph = file.read_bytes()
    if _EXTERNAL_DATA.search(graph):
        raise InputError(
            f"{file} names an external data file, which could be any file on this machine. "
            "Export the model again with `defext export`."
        )
    options = onnxruntime.SessionOptions()
    # A passage is too short to share between cores, so each thread takes whole ones.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # It would also take its own flatbuffer format, of which the search above knows nothing.
    options.add_session_config_entry("session.load_model_format", "ONNX")
    return onnxruntime.InferenceSession(
        graph,
        options,
        ["CPUExecutionProvider"],
        # On a CPU, that kernel is slower than the two that it replaces.
        disabled_optimizers=["SkipLayerNormFusion"],
    )
