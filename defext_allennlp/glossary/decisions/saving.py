"""Changing one term's decision on disk."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.output import beside, staged
from defext_allennlp.glossary.decisions.decision import FIELDS, Decision, Decisions
from defext_allennlp.glossary.decisions.loading import Slip, compose, decisions_in, parse_decisions
from defext_allennlp.glossary.decisions.splicing import spliced
from defext_allennlp.glossary.term_key import spelling
from defext_allennlp.glossary.text_files import read_whole

_LOCK_SECONDS = 20


class Saved(NamedTuple):
    # All that the file now holds.
    decisions: Decisions
    # The changes that take this one back.
    undo: dict[str, Any]


def save_decision(path: Path, name: str, changes: Mapping[str, Any]) -> Saved:
    """
    Sets some fields of `name`'s `Decision`, as in `{"status": "accepted", "wording": "a lake"}`.
    `None` clears a field, and a term with no fields left is removed. The file is made if need be.

    The file is read afresh under a lock, so all else in it stays as a person or another process
    left it. On return the change is on disk. After an `InputError` or a kill, the file is whole.
    """
    name = " ".join(name.split())
    changes = {field: _tidied(field, value) for field, value in changes.items()}
    path = path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(beside(path, "lock"), timeout=_LOCK_SECONDS):
            before = _text_of(path)
            after, saved = _changed(before, path, name, changes)
            if after != before:
                _write(path, before, after)
            return saved
    except Timeout:
        raise InputError(f"Cannot write {path}: another process holds its lock.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def _tidied(field: str, value: Any) -> Any:
    if field not in FIELDS:
        raise InputError(f"“{field}” is not one of: {', '.join(FIELDS)}.")
    is_list = getattr(Decision, field) == ()
    items = value if is_list and isinstance(value, list | tuple) else [value or ""]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"“{field}” must be text.")
    texts = tuple(filter(None, (" ".join(item.split()) for item in items)))
    return texts if is_list else next(iter(texts), None)


def _text_of(path: Path) -> str:
    return read_whole(path) if path.exists() else ""


def _changed(text: str, path: Path, name: str, changes: Mapping[str, Any]) -> tuple[str, Saved]:
    decisions = dict(parse_decisions(text, path))
    name = next((own for own in decisions if spelling(own) == spelling(name)), name)
    old = decisions.get(name, Decision())
    new = replace(old, **changes)
    saved = Saved(decisions, {field: getattr(old, field) for field in changes})
    if new == old:
        return text, saved
    decisions[name] = new
    if new == Decision():
        del decisions[name]

    lines = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = spliced(lines and lines.removesuffix("\n") + "\n", name, old, decisions)
    try:
        if decisions_in(compose(lines)) != decisions:
            raise InputError(f"Cannot save “{name}” in this layout of {path}. Edit it by hand.")
    except Slip as slip:
        raise InputError(f"Cannot save “{name}”: {str(slip).partition(': ')[2]}") from None
    return lines.replace("\n", "\r\n") if "\r\n" in text else lines, saved


def _write(path: Path, before: str, after: str) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")
    with staged(path) as draft:
        with draft.open("wb") as file:
            file.write(after.encode())
            file.flush()
            os.fsync(file.fileno())
        if _text_of(path) != before:  # A text editor takes no lock.
            raise InputError(f"{path} was edited just now, so nothing was saved. Try again.")
    if os.name == "posix":  # The new name lasts only once its folder is on disk.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
