"""The ZIP container of Word and EPUB files."""

import zipfile
from io import BytesIO

from defext_allennlp.core.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000


def open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except zipfile.BadZipFile:
        raise InputError(
            "it is damaged, has a password, or is not of the type that its name says."
        ) from None
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
    return archive
