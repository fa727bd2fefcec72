"""Word files, by way of HTML."""

from collections.abc import Iterator
from io import BytesIO
from typing import Optional

from defext_allennlp.documents.readers.html_text import html_to_source
from defext_allennlp.documents.readers.zipped import open_zip
from defext_allennlp.documents.source import Source

_WORD_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        "p[style-name^='toc'] => nav:fresh",
        *(
            f"p[style-name='{name}'] => pre:fresh"
            for name in ("Code", "Source Code", "HTML Preformatted", "Preformatted Text")
        ),
    ]
)


def read_docx(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    import mammoth

    open_zip(data)
    page = mammoth.convert_to_html(
        BytesIO(data),
        style_map=_WORD_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    yield html_to_source(name, [page.value])
