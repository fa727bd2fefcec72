"""
One self-contained HTML page: the glossary beside the text that it came from. The review page of
`defext serve` is assembled here too, with more parts.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any, Optional, TextIO

from defext_allennlp.documents.outline import blocks_of
from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.entry import KEY_TERM_IMPORTANCE, Entry
from defext_allennlp.glossary.writers.text import place_of

# The slider reaches down to here.
LOWEST_SCORE = 0.05

_SLIDER = """<label>Threshold <input id="threshold" type="range" max="1" step="any">
<output id="level" aria-hidden="true"></output></label>"""


def write_page(
    entries: Sequence[Entry], sources: Sequence[Source], threshold: float, file: TextIO
) -> None:
    data = {
        "threshold": threshold,
        "lowest": min(threshold, LOWEST_SCORE),
        "keyImportance": KEY_TERM_IMPORTANCE,
        "entries": [entry_view(entry) | {"id": n} for n, entry in enumerate(entries, 1)],
        "sources": source_views(sources),
    }
    # With no "<" in it, nothing in the data can end its script element.
    payload = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    rest = f'<script id="data" type="application/json">{payload}</script>'
    file.write(assemble(_part("standalone.js"), filters=_SLIDER, rest=rest))


def assemble(
    script: str,
    *,
    filters: str,
    rest: str,
    tools: str = "",
    style: str = "",
    connects: str = "none",
) -> str:
    """The shared page with these additions. Its policy lets no other script or style run."""
    script = "\n".join([*map(_part, ("elements.js", "text.js", "entries.js")), script])
    style = _part("page.css") + style
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        f"connect-src '{connects}'; base-uri 'none'; form-action 'none'"
    )
    return Template(_part("page.html")).substitute(
        policy=policy, style=style, script=script, tools=tools, filters=filters, rest=rest
    )


def entry_view(entry: Entry) -> dict[str, Any]:
    """What the page's scripts know of an entry."""
    senses = [
        {
            "definition": sense.definition,
            "score": sense.score,
            "foundBy": sense.found_by,
            "place": place_of(sense),
            "source": sense.source,
            "termSpan": sense.term_span,
            "definitionSpan": sense.definition_span,
        }
        for sense in entry.senses
    ]
    return {
        "term": entry.term,
        "aliases": entry.aliases,
        "kind": entry.kind,
        "importance": entry.importance,
        "senses": senses,
    }


def source_views(sources: Iterable[Source]) -> list[dict[str, Any]]:
    """What they know of the sources. The parts of a long text share its name, and are joined."""
    blocks: dict[Optional[str], list[dict[str, Any]]] = {}
    for source in sources:
        blocks.setdefault(source.name, []).extend(
            {
                "kind": block.kind,
                "text": block.text,
                "start": source.offset + block.start,
                "marks": block.marks,
                "depth": block.depth,
                "level": block.level,
                "page": block.page,
            }
            for block in blocks_of(source)
        )
    return [{"name": name, "blocks": own} for name, own in blocks.items()]


def _part(name: str) -> str:
    return files(__package__).joinpath("page_parts", name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
