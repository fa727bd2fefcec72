"""What docutils' and Sphinx's roles print. One that is not known here prints its text."""

import re
from collections.abc import Mapping

from defext_allennlp.documents.blocks import BOLD, CODE, DEFINED, ITALIC
from defext_allennlp.documents.notation import subscript, superscript

_LABELS = {
    name: labels
    for names, labels in [
        ("dfn", (DEFINED, ITALIC)),
        ("emphasis title-reference title t", (ITALIC,)),
        ("strong", (BOLD,)),
        ("literal code file samp kbd command program regexp", (CODE,)),
    ]
    for name in names.split()
}
_OBJECTS = frozenset(
    "func meth class mod attr data const exc obj type member macro var struct enum expr keyword "
    "option envvar token any".split()
)
_UNPRINTED = re.compile(r"raw(?:-\w+)?|(?:foot)?cite(?::\w+)?|del|deleted|s|strike\w*|hidden")
_TITLED = re.compile(r"(.*\S)\s+<[^<>]+>", re.DOTALL)


def is_unprinted(name: str) -> bool:
    return bool(_UNPRINTED.fullmatch(name))


def printed(
    name: str, text: str, raw: str, titles: Mapping[str, str]
) -> tuple[str, tuple[str, ...]]:
    """The text and its marks. `titles` has the title of each section that has a label."""
    if is_unprinted(name):
        return "", ()
    if name == "math":
        return f"${raw}$", (CODE,)
    if name in ("sup", "superscript", "sub", "subscript"):
        return (superscript if name.startswith("sup") else subscript)(text), ()
    if name in _LABELS:
        return raw if name in ("code", "literal") else text, _LABELS[name]
    kind = name.rpartition(":")[2]
    labels = (CODE,) if kind in _OBJECTS else ()
    if titled := _TITLED.fullmatch(text):
        return titled[1], labels
    if labels:
        shown = text.rpartition(".")[2].lstrip("~") if text.startswith("~") else text.lstrip("!.")
        return shown + "()" * (kind in ("func", "meth") and not shown.endswith(")")), labels
    if kind in ("pep", "rfc", "pep-reference", "rfc-reference"):
        return f"{kind[:3].upper()} {text}", ()
    return titles.get(text.lower(), text) if kind == "ref" else text, ()
