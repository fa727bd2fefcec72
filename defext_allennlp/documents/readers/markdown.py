"""Markdown, by way of HTML."""

from collections.abc import Iterator
from typing import Optional

from defext_allennlp.documents.readers.html_text import html_to_source
from defext_allennlp.documents.readers.text import decode_whole
from defext_allennlp.documents.source import Source


def read_markdown(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    markdown = MarkdownIt("js-default", {"html": True}).use(front_matter_plugin)
    yield html_to_source(name, [markdown.use(footnote_plugin).render(decode_whole(data, encoding))])
