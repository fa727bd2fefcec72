"""Word files, read from their XML."""

import logging
from collections.abc import Iterator
from typing import Optional

from defext_allennlp.documents.readers.docx.body import Body
from defext_allennlp.documents.readers.docx.package import Package, W
from defext_allennlp.documents.source import Source

logger = logging.getLogger(__name__)


def read_docx(name: str, data: bytes, encoding: Optional[str]) -> Iterator[Source]:
    package = Package(data)
    if package.body.find(f".//{W}altChunk") is not None:
        logger.warning("%s: an embedded page is not read. Save the file again in Word.", name)
    yield Body(package).builder.source(name)
