"""Cards for Anki's File → Import."""

import csv
import html
import re
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import PurePath
from typing import TextIO

from defext_allennlp.glossary.entry import Entry
from defext_allennlp.glossary.term_key import spelling, term_key
from defext_allennlp.glossary.writers.maths import with_maths
from defext_allennlp.glossary.writers.text import one_line, place_of, with_aliases


def write_anki(entries: Sequence[Entry], file: TextIO, deck: str) -> None:
    deck = one_line(deck)
    file.write(
        f"#separator:tab\n#html:true\n#notetype:Basic\n#deck:{deck}\n"
        "#columns:Front\tBack\tSource\tTags\tGUID\n#tags column:4\n#guid column:5\n"
    )
    # Quoted, so that a term which begins with # is no comment.
    writer = csv.writer(file, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for entry, name in zip(entries, _lasting_names(entries), strict=True):
        fields = map(_field, (with_aliases(entry), entry.definition, place_of(entry)))
        guid = sha256(ascii([deck, name]).encode()).hexdigest()[:16]
        writer.writerow([*fields, _tags(entry), guid])


def _lasting_names(entries: Sequence[Entry]) -> list[str]:
    """The term's key, and only as much more as tells two cards apart."""
    names = [term_key(entry.term) for entry in entries]
    for detail in (lambda e: spelling(e.term), lambda e: e.source, lambda e: e.definition):
        counts = Counter(names)
        names = [
            f"{name}\n{detail(entry)}" if counts[name] > 1 else name
            for name, entry in zip(names, entries, strict=True)
        ]
    return names


def _field(text: str) -> str:
    def escaped(text: str) -> str:
        return html.escape(text).replace("[", "&#91;")  # Anki would play "[sound:...]".

    def plain(text: str) -> str:
        # MathJax would typeset "\(...\)", but does not look across an element.
        return escaped(text).replace("\\", "&#92;<span></span>")

    return with_maths(one_line(text), plain, lambda formula: rf"\({escaped(formula)}\)")


def _tags(entry: Entry) -> str:
    names = {"source": entry.source and PurePath(entry.source).name, "heading": entry.heading}
    words = {kind: re.findall(r"\w+(?:[.-]\w+)*", name or "") for kind, name in names.items()}
    return " ".join(f"{kind}::{'_'.join(own)}" for kind, own in words.items() if own)
