import pytest

from defext_allennlp.core.errors import InputError
from defext_allennlp.documents.files import list_files, read_sources

INCLUDES = {"tex": "\\input{%s}\n\n", "rst": ".. include:: %s\n\n"}


@pytest.fixture(params=INCLUDES)
def kind(request):
    return request.param


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def paragraphs(path):
    [source] = read_sources(path)
    return [block.text for block in source.blocks]


def test_included_text_stands_in_its_place(tmp_path, kind):
    include = INCLUDES[kind]
    files = {
        f"main.{kind}": "one\n\n" + include % f"parts/a.{kind}" + "five",
        f"parts/a.{kind}": "two\n\n" + include % f"b.{kind}" + "four\n",
        f"parts/b.{kind}": "three\n",
    }
    write(tmp_path, files)
    assert paragraphs(tmp_path / f"main.{kind}") == ["one", "two", "three", "four", "five"]


@pytest.mark.parametrize("way", ["parent", "absolute", "link", "linked folder", "hidden"])
@pytest.mark.parametrize(
    "kind, include",
    [
        *INCLUDES.items(),
        ("tex", "\\include{%s}\\lstinputlisting{x}"),
        ("rst", ".. csv-table::\n   :file: %s\n\n"),
    ],
)
def test_nothing_outside_the_folder_is_read(tmp_path, caplog, kind, include, way):
    write(tmp_path, {"private.txt": "Private.", "book/.private.txt": "Private."})
    (tmp_path / "book/link.txt").symlink_to(tmp_path / "private.txt")
    (tmp_path / "book/up").symlink_to(tmp_path)
    name = {
        "parent": "../private.txt",
        "absolute": str(tmp_path / "private.txt"),
        "link": "link.txt",
        "linked folder": "up/private.txt",
        "hidden": ".private.txt",
    }[way]
    write(tmp_path, {f"book/main.{kind}": include % name + "Public."})
    assert paragraphs(tmp_path / f"book/main.{kind}") == ["Public."]
    assert name in caplog.text


def test_raw_and_literal_directives_read_no_file(tmp_path):
    main = ".. raw:: html\n   :file: a.txt\n\n.. include:: a.txt\n   :literal:\n\nPublic."
    write(tmp_path, {"main.rst": main, "a.txt": "A tarn is a small lake."})
    assert paragraphs(tmp_path / "main.rst") == ["Public."]


def test_a_circle_of_files_is_refused(tmp_path, kind):
    include = INCLUDES[kind].strip()
    write(tmp_path, {f"{a}.{kind}": include % f"{b}.{kind}" for a, b in ("ab", "bc", "cb")})
    with pytest.raises(InputError, match=f"b.{kind} includes itself"):
        paragraphs(tmp_path / f"a.{kind}")


def test_files_that_double_are_refused(tmp_path, kind):
    write(tmp_path, {f"{n}.{kind}": INCLUDES[kind] % f"{n + 1}.{kind}" * 2 for n in range(30)})
    with pytest.raises(InputError, match="too many times"):
        paragraphs(tmp_path / f"0.{kind}")


def test_a_part_is_not_listed_beside_its_whole(tmp_path, kind):
    comment = {"tex": "% ", "rst": ".. off\n   "}[kind]
    main = INCLUDES[kind] % f"a.{kind}" + comment + INCLUDES[kind] % f"b.{kind}"
    write(tmp_path, {f"main.{kind}": main, f"a.{kind}": "a", f"b.{kind}": "b"})
    assert [path.stem for path in list_files([tmp_path], pytest.fail)] == ["b", "main"]


def test_the_parts_of_an_unreadable_document_are_listed(tmp_path):
    write(tmp_path, {"main.tex": r"\input{a}\emph{", "a.tex": "a"})
    assert [path.stem for path in list_files([tmp_path], pytest.fail)] == ["a", "main"]


def test_latex_takes_macros_from_its_own_files_and_bodies_from_subfiles(tmp_path):
    files = {
        "main.tex": r"\usepackage{amsmath,own}\input macros "
        r"\begin{document}\subfile{a}\two\end{document}",
        "own.sty": r"\ProvidesPackage{own}\newcommand{\one}{one}\iffalse",
        "macros.tex": "\\def\\two{ two}\\endinput\n\\def\\two{wrong}",
        "a.tex": r"\documentclass[main]{subfiles}\odd{setting}\begin{document}\one\end{document}",
    }
    write(tmp_path, files)
    assert paragraphs(tmp_path / "main.tex") == ["one two"]


def test_rst_includes_a_part_of_a_file_and_a_table(tmp_path):
    main = (
        ".. include:: a.rst\n   :start-after: START\n   :end-before: END\n\n"
        ".. csv-table::\n   :file: b.csv\n"
    )
    write(tmp_path, {"main.rst": main, "a.rst": "one START\ntwo\nEND three", "b.csv": "c,d\n"})
    assert paragraphs(tmp_path / "main.rst") == ["two", "c\td"]
    assert [path.stem for path in list_files([tmp_path], pytest.fail)] == ["a", "main"]
