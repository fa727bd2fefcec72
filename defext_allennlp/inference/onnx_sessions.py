"""The one way into ONNX Runtime: no telemetry, and no file read but the graph's own."""

import re
from pathlib import Path

import onnxruntime

from defext_allennlp.core.errors import InputError

# The package's `__init__` switches telemetry off before the import. This is for Windows' own
# tracing, and for a program that imported ONNX Runtime first.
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
