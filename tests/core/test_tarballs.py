import io
import tarfile

import pytest

from defext_allennlp.core.tarballs import unpack_tarball


def member(name, **fields):
    info = tarfile.TarInfo(name)
    for field, value in fields.items():
        setattr(info, field, value)
    return info


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    def run(*members):
        with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
            for info in members:
                archive.addfile(info, io.BytesIO(b"kiln"))
        monkeypatch.delattr(tarfile, "data_filter", raising=False)  # As in Python 3.11.2.
        unpack_tarball(tmp_path / "a.tar.gz", tmp_path / "out")

    return run


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "{}/escaped"])
def test_a_name_cannot_leave_the_folder(unpack, tmp_path, name):
    with pytest.raises(tarfile.ExtractError, match="outside the destination"):
        unpack(member(name.format(tmp_path)))
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE])
def test_only_plain_files_are_written(unpack, tmp_path, kind):
    unpack(member("door", type=kind, linkname=".."), member("door/text", size=4, mode=0o4777))
    assert not (tmp_path / "text").exists()
    assert (tmp_path / "out/door/text").read_text() == "kiln"
    assert not (tmp_path / "out/door/text").stat().st_mode & 0o7111
