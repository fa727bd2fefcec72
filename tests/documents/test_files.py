import subprocess
import sys

import pyarrow
import pytest
from pyarrow import parquet

from defext_allennlp import InputError
from defext_allennlp.documents import files
from defext_allennlp.documents.files import list_files, read_sources
from defext_allennlp.documents.passages import split_passages
from defext_allennlp.documents.readers import jsonl
from defext_allennlp.documents.readers import text as plain
from tests.real_files import write_docx, write_pdf

KILN = "A kiln is an oven for the potter’s clay."
GLAZE = "Glaze is a coat of glass."
PASSAGES = ["Firing", KILN, GLAZE]


def read(path, **options):
    [source] = read_sources(path, **options)
    return source


def passages(source):
    return [passage.text for passage in split_passages(source.text)]


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_read_as_saved(tmp_path, encoding):
    text = "\r\n\r\n".join(PASSAGES)
    assert read(saved(tmp_path / "A.TXT", text.encode(encoding))).text == text


def test_another_encoding_must_be_named(tmp_path):
    file = saved(tmp_path / "a.txt", f"Firing\n{KILN}".encode("cp1252"))
    with pytest.raises(InputError, match="a.txt: line 2 is not valid UTF-8.*--encoding"):
        read(file)
    assert KILN in read(file, encoding="windows-1252").text


def test_docx(tmp_path):
    body = [("Heading1", "Firing"), ("Normal", KILN.replace("ki", "ki|")), ("Code", "a = b")]
    source = read(write_docx(tmp_path / "a.docx", [*body, ("Normal", GLAZE)]))
    assert source.text == "\n\n".join(PASSAGES)
    assert source.headings == [(0, "Firing")]


def test_pdf(tmp_path):
    first = [(500, "Glaze is a coat of glass that pot-"), (488, "ters brush on a pot before")]
    second = [
        (500, "it is fired."),
        (470, "fire(pots, hours=9);", b"Courier"),
        (440, "Slip is wet clay."),
    ]
    pages = [
        [(570, "Pottery is a craft"), *lines, (30, f"Page {number}")]
        for number, lines in enumerate([first, second], 1)
    ]
    source = read(write_pdf(tmp_path / "a.PDF", pages))
    assert passages(source) == [
        "Glaze is a coat of glass that potters brush on a pot before it is fired.",
        "Slip is wet clay.",
    ]
    assert [source.page_at(source.text.index(word)) for word in ("Glaze", "Slip")] == [1, 2]


def test_a_pdf_without_text_says_so(tmp_path):
    with pytest.raises(InputError, match="holds no text.*OCR"):
        read(write_pdf(tmp_path / "scan.pdf", [[]]))


def test_pdfs_can_be_read_from_many_threads(tmp_path):
    pages = [
        [(500 - 12 * n, f"Shelf {page}{'x' * n} holds pots.") for n in range(9)] for page in "abc"
    ]
    program = """
import sys, pathlib, concurrent.futures
from defext_allennlp.documents.files import read_sources
with concurrent.futures.ThreadPoolExecutor(8) as pool:
    texts = pool.map(lambda path: next(read_sources(path)).text, [pathlib.Path(sys.argv[1])] * 300)
    assert len(set(texts)) == 1
"""
    subprocess.run(
        [sys.executable, "-c", program, write_pdf(tmp_path / "a.pdf", pages)], check=True
    )


def read_past_faults(file, message):
    sources = []
    with pytest.raises(InputError, match=message):
        sources.extend(read_sources(file))
    return [source.text for source in sources]


@pytest.mark.parametrize(
    "encoding, bad, message",
    [
        ("utf-8", b"\xe9", "line 2 is not valid UTF-8"),
        ("utf-8", b"\0", "line 2 holds NUL"),
        ("utf-8", b"x" * 200, "line 2 is longer than"),
        ("utf-16le", b"\0\xd8", "line 2 is not valid"),
    ],
)
def test_bad_bytes_cost_only_their_line_of_jsonl(tmp_path, monkeypatch, encoding, bad, message):
    monkeypatch.setattr(jsonl, "MAX_LINE_CHARACTERS", 100)
    monkeypatch.setattr(plain, "_CHUNK_BYTES", 7)
    before, after = '\ufeff{"text": "é"}\n{"text": "', '"}\n{"text": "\ufffd"}'
    file = saved(tmp_path / "a.jsonl", before.encode(encoding) + bad + after.encode(encoding))
    assert read_past_faults(file, message) == ["é", "\ufffd"]


def test_bad_bytes_cost_only_their_row_of_parquet(tmp_path):
    column = pyarrow.array([b"One", None, b"\xe9", b"Two"]).view(pyarrow.string())
    parquet.write_table(pyarrow.table({"text": column}), tmp_path / "a.parquet")
    assert read_past_faults(tmp_path / "a.parquet", "row 3 is not valid UTF-8") == ["One", "Two"]


def test_no_two_records_get_one_name(tmp_path):
    lines = ['{"id": 2, "text": ""}', '{"text": ""}', '{"id": "2", "text": ""}']
    names = [source.name for source in read_sources(saved(tmp_path / "a.jsonl", "\n".join(lines)))]
    assert [name.rpartition(":")[2] for name in names] == ["2", "2 (line 2)", "2 (line 3)"]


def test_jsonl_keeps_its_good_lines_and_names_the_bad(tmp_path):
    file = saved(
        tmp_path / "a.jsonl", '{"text": "One"}\r\n{"body": 1}\n\n{"id": "x", "text": "Two"}'
    )
    sources = []
    with pytest.raises(InputError, match="line 2 is not an object with a 'text'"):
        sources.extend(read_sources(file))
    assert [(s.name, s.text) for s in sources] == [(f"{file}:1", "One"), (f"{file}:x", "Two")]


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.xlsx", "x", "type .xlsx is not supported"),
        ("a.txt", b"\0\0", "NUL bytes"),
        ("a.pdf", "x", "damaged, or is not a PDF"),
        ("a.docx", "x", "damaged, has a password"),
        ("a.epub", b"PK\5\6" + bytes(18), "not a whole epub"),
        ("a.md", "x" * 101, "larger than the limit"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    with pytest.raises(InputError, match=f"{name}: .*{message}"):
        read(saved(tmp_path / name, content))


def test_a_folder_gives_each_document_once(tmp_path):
    (tmp_path / "deep/.git").mkdir(parents=True)
    for name in ("b.txt", "deep/a.PDF", "photo.png", "~$b.docx", ".hidden.txt", "deep/.git/HEAD"):
        saved(tmp_path / name, "x")
    found = list_files([tmp_path, tmp_path / "b.txt"], pytest.fail)
    assert found == [tmp_path / "b.txt", tmp_path / "deep/a.PDF"]
