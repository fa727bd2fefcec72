import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper

from defext_allennlp import InputError
from defext_allennlp.inference.onnx_sessions import open_session
from tests.helpers import FIXTURES, ROOT

OPSETS = [helper.make_opsetid("", 17), helper.make_opsetid("local", 1)]
VALUES = np.array([1, 2], np.float32)


def graph(nodes, output="out", **parts):
    outputs = [helper.make_tensor_value_info(output, onnx.TensorProto.FLOAT, [2])]
    return helper.make_graph(nodes, "relocation", [], outputs, **parts)


def model(nodes, functions=(), **parts):
    return helper.make_model(
        graph(nodes, **parts), opset_imports=OPSETS, functions=functions, ir_version=8
    )


def constant(tensor, output="out"):
    return helper.make_node("Constant", [], [output], value=tensor)


def in_an_initializer(tensor):
    return model([helper.make_node("Identity", [tensor.name], ["out"])], initializer=[tensor])


def in_a_sparse_initializer(tensor):
    sparse = helper.make_sparse_tensor(tensor, numpy_helper.from_array(np.array([0, 1])), [2])
    copy = helper.make_node("Identity", [tensor.name], ["out"])
    return model([copy], sparse_initializer=[sparse])


def in_an_attribute(tensor):
    return model([constant(tensor)])


def in_a_subgraph(tensor):
    branch = graph([constant(tensor, "inner")], "inner")
    choice = helper.make_node("If", ["yes"], ["out"], then_branch=branch, else_branch=branch)
    return model([constant(numpy_helper.from_array(np.array(True)), "yes"), choice])


def in_a_function(tensor):
    function = helper.make_function("local", "Weights", [], ["out"], [constant(tensor)], OPSETS)
    return model([helper.make_node("Weights", [], ["out"], domain="local")], [function])


def external(folder):
    VALUES.tofile(folder / "private.bin")
    tensor = numpy_helper.from_array(VALUES, "location_weights")
    onnx.external_data_helper.set_external_data(tensor, "private.bin")
    tensor.ClearField("raw_data")
    return tensor


@pytest.mark.parametrize(
    "place",
    [in_an_initializer, in_a_sparse_initializer, in_an_attribute, in_a_subgraph, in_a_function],
)
def test_only_a_graph_that_holds_its_own_data_opens(tmp_path, monkeypatch, place):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "graph.onnx"
    file.write_bytes(place(numpy_helper.from_array(VALUES, "location_weights")).SerializeToString())
    assert open_session(file).run(None, {})[0].tolist() == [1, 2]

    file.write_bytes(place(external(tmp_path)).SerializeToString())
    with pytest.raises(InputError, match="names an external data file"):
        open_session(file)


def test_a_padded_length_hides_no_external_data(tmp_path):
    tensor = external(tmp_path)
    tensor.external_data[0].key = "location?"
    data = in_an_initializer(tensor).SerializeToString()
    data = data.replace(b"\x09location?", b"\x88\x00location")
    assert onnx.load_from_string(data).graph.initializer[0].external_data[0].key == "location"
    (tmp_path / "graph.onnx").write_bytes(data)
    with pytest.raises(InputError, match="names an external data file"):
        open_session(tmp_path / "graph.onnx")


def test_the_runtimes_own_format_is_refused(tmp_path):
    options = onnxruntime.SessionOptions()
    options.optimized_model_filepath = str(tmp_path / "graph.ort")
    data = in_an_initializer(numpy_helper.from_array(VALUES, "weights")).SerializeToString()
    onnxruntime.InferenceSession(data, options)
    with pytest.raises(Exception, match="(?i)protobuf"):
        open_session(tmp_path / "graph.ort")


DEFEXT = "from defext_allennlp.apps.commands.main import main; assert not main({!r})"
ENTRY_POINTS = {
    "workers": DEFEXT.format(["extract", str(ROOT / "examples/pottery.md"), "--workers", "2"]),
    "export": DEFEXT.format(["export", str(FIXTURES / "formats/1/transformer.tar.gz"), "model"]),
    "python": "from defext_allennlp import Extractor; Extractor.load().extract('A is a B.')",
    "spacy": "import spacy; n = spacy.blank('en'); n.add_pipe('definition_extractor'); n('A.')",
}


@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
def test_nothing_is_left_in_the_home_folder(tmp_path, entry_point):
    (home := tmp_path / "home").mkdir()
    # No other variable: ONNX Runtime also keeps quiet where it sees those of a CI service.
    environment = {"HOME": str(home), "OMP_NUM_THREADS": "1"}
    command = [sys.executable, "-c", ENTRY_POINTS[entry_point]]
    subprocess.run(command, env=environment, cwd=tmp_path, check=True)
    assert [path for path in home.rglob("*") if path.is_file()] == []
