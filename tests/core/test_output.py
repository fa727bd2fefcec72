import os
import stat

import pytest

from defext_allennlp.core.output import open_output, staged


def test_a_folder_appears_only_when_it_is_whole(tmp_path):
    target = tmp_path / "new/model"
    with staged(target) as draft:
        draft.mkdir()
        (draft / "weights").write_text("whole")
        assert not target.exists()
    assert list(target.parent.iterdir()) == [target]
    assert (target / "weights").read_text() == "whole"


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (target := tmp_path / "out").write_text("old")
    with pytest.raises(KeyError), staged(target) as draft:
        draft.write_text("half")
        raise KeyError
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to("real")
    with open_output(link) as file:
        file.write("new")
    assert link.is_symlink() and (tmp_path / "real").read_text() == "new"


def test_a_private_file_is_never_more_open_than_it_was(tmp_path):
    (target := tmp_path / "out").touch(0o600)
    with open_output(target) as file:
        file.write("secret")
        assert [path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")] == [0, 0, 0]
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_group_s_rights_stay_with_that_group(tmp_path):
    (target := tmp_path / "out").touch(0o640)
    group = max({*os.getgroups(), 1 if os.getuid() == 0 else os.getgid()})
    os.chown(target, -1, group)
    with open_output(target) as file:
        file.write("secret")
    assert (target.stat().st_gid, stat.S_IMODE(target.stat().st_mode)) == (group, 0o640)
