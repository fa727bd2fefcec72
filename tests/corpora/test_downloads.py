import shutil
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from defext_allennlp.apps.commands.main import main
from defext_allennlp.core.errors import InputError
from defext_allennlp.corpora.downloads import checksum, fetch
from defext_allennlp.corpora.sources import SOURCES
from defext_allennlp.corpora.splits import read_documents
from tests.helpers import FIXTURES


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The fixtures, packed as each real corpus is, with the sources' checksums set to match."""
    content, served = tmp_path / "content", tmp_path / "served"
    roots = {"deft": content / "deft_corpus-commit", "wcl": FIXTURES / "wcl", "w00": content / "w"}
    for pattern in SOURCES["deft"].contents[1:]:
        shutil.copytree(FIXTURES / "deft", (roots["deft"] / pattern).parent)
    (roots["deft"] / "LICENSE.md").write_text("Terms.")
    shutil.copytree(FIXTURES / "w00", roots["w00"] / "W00_dataset")
    shutil.copytree(roots["wcl"] / "wikipedia", served)
    name = SOURCES["deft"].urls[0].rsplit("/")[-1].removesuffix(".tar.gz")
    shutil.make_archive(served / name, "gztar", content, roots["deft"].name)
    shutil.make_archive(served / "W00_dataset", "zip", roots["w00"])
    for name, source in list(SOURCES.items()):
        monkeypatch.setitem(SOURCES, name, replace(source, checksum=checksum(source, roots[name])))
    monkeypatch.setenv("DEFEXT_DATA", str(tmp_path / "corpora"))
    return served


@pytest.fixture
def server(served, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("DEFEXT_MIRROR", f"http://127.0.0.1:{http.server_port}")
        yield http
        http.shutdown()


@pytest.mark.parametrize("split, count", [("deft:dev", 5), ("wcl:all", 5), ("w00:all", 3)])
def test_a_named_split_is_downloaded_on_first_use_only(server, served, capsys, split, count):
    assert len(read_documents(split, "jsonl")) == count
    assert "100%" in capsys.readouterr().err
    shutil.rmtree(served)
    assert len(read_documents(split, "jsonl")) == count


def test_the_command_shows_licences_and_notices_changed_files(server, tmp_path, capsys):
    assert main(["download"]) == 0
    output = capsys.readouterr().out
    assert "CC BY-NC-SA 4.0" in output and output.count("Ready in") == 3
    (tmp_path / "corpora/wcl/wikipedia/wiki_bad.txt").write_text("changed")
    assert main(["download", "wcl"]) == 1
    assert "are not the published ones" in capsys.readouterr().err
    assert main(["download", "glove"]) == 1


@pytest.mark.parametrize(
    "corpus, file, message",
    [("wcl", "wiki_bad.txt", "do not match their checksum"), ("w00", "W00_dataset.zip", "damaged")],
)
def test_a_wrong_download_is_not_kept(server, served, tmp_path, corpus, file, message):
    (served / file).write_text("<html>Sign in</html>")
    with pytest.raises(InputError, match=message):
        fetch(SOURCES[corpus])
    assert not [path for path in (tmp_path / "corpora").iterdir() if path.is_dir()]


def test_a_missing_file_gives_the_status(server, served):
    (served / "wiki_good.txt").unlink()
    with pytest.raises(InputError, match="404"):
        fetch(SOURCES["wcl"])


@pytest.mark.parametrize("corpus", SOURCES)
def test_offline_the_message_says_which_file_to_put_where_and_that_works(served, tmp_path, corpus):
    with pytest.raises(InputError, match="Cannot download") as caught:
        fetch(SOURCES[corpus])
    (folder := tmp_path / "corpora" / corpus).mkdir()
    for url in SOURCES[corpus].urls:
        name = url.rsplit("/")[-1]
        assert f"{url}\n  as {folder / name}" in str(caught.value)
        shutil.copy(served / name, folder)
    assert read_documents(f"{corpus}:{'dev' if corpus == 'deft' else 'all'}", "jsonl")


@pytest.mark.parametrize("corpus", SOURCES)
def test_the_real_corpora_match_their_checksums(corpora, corpus):
    assert checksum(SOURCES[corpus], corpora / corpus) == SOURCES[corpus].checksum
