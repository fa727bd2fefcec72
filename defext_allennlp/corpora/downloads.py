"""Getting a corpus onto the disk, whole and verified or not at all."""

import hashlib
import logging
import os
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from filelock import FileLock
from tqdm import tqdm

from defext_allennlp.core.errors import InputError
from defext_allennlp.core.folders import corpora_folder
from defext_allennlp.core.tarballs import unpack_tarball
from defext_allennlp.corpora.sources import Source

logger = logging.getLogger(__name__)


def fetch(source: Source) -> Path:
    """The corpus's folder. If it is not there yet, it is downloaded first."""
    folder = corpora_folder() / source.name
    if not is_present(source):
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.parent / f".{source.name}.lock"):
                if not is_present(source):
                    _install(source, folder)
        except OSError as error:
            raise InputError(
                f"Cannot put {source.name} in {folder}: {error.strerror or error}. Set DEFEXT_DATA "
                "to a folder that holds it, or that you can write to."
            ) from None
    return folder


def fetch_and_verify(source: Source) -> Path:
    """Like `fetch`, but files that were there already must match the checksum too."""
    folder = fetch(source)
    if checksum(source, folder) != source.checksum:
        raise InputError(
            f"The files in {folder} are not the published ones. Move that folder away to "
            "download them afresh."
        )
    return folder


def checksum(source: Source, folder: Path) -> str:
    """The SHA-256 of what `sha256sum` prints for the corpus's files, sorted by path."""
    listing = "".join(
        f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n"
        for name in _list_files(source, folder)
    )
    return hashlib.sha256(listing.encode()).hexdigest()


def is_present(source: Source) -> bool:
    folder = corpora_folder() / source.name
    return all(any(folder.glob(pattern)) for pattern in source.contents)


def _list_files(source: Source, folder: Path) -> list[str]:
    files = (file for pattern in source.contents for file in folder.glob(pattern))
    return sorted(file.relative_to(folder).as_posix() for file in files)


def _install(source: Source, folder: Path) -> None:
    logger.warning("Fetching %s. Licence: %s.", source.credit, source.licence)
    with TemporaryDirectory(dir=folder.parent, prefix=".download-") as temporary:
        scratch = Path(temporary)
        for url in source.urls:
            name = url.rsplit("/", 1)[-1]
            file = folder / name
            if not file.is_file():
                file = scratch / name
                _download(source, folder, url, file)
            _unpack(source, file, scratch / "unpacked")
        # GitHub wraps an archive's files in one more folder.
        roots = [scratch / "unpacked", *(scratch / "unpacked").iterdir()]
        root = next((root for root in roots if checksum(source, root) == source.checksum), None)
        if root is None:
            raise InputError(
                f"The files of {source.name} do not match their checksum, and were not kept. "
                + _instructions(source, folder)
            )
        _move_files(source, root, folder)


def _download(source: Source, folder: Path, url: str, target: Path) -> None:
    if mirror := os.environ.get("DEFEXT_MIRROR"):
        url = f"{mirror.rstrip('/')}/{target.name}"
    try:
        with requests.get(url, stream=True, timeout=30) as response:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) or None
            bar = tqdm(desc=source.name, total=size, unit="B", unit_scale=True)
            with bar, target.open("wb") as file:
                for chunk in response.iter_content(1 << 16):
                    bar.update(file.write(chunk))
    except requests.RequestException as error:
        cause = error if isinstance(error, requests.HTTPError) else "the connection failed"
        raise InputError(
            f"Cannot download {source.name}: {cause}. " + _instructions(source, folder)
        ) from None


def _instructions(source: Source, folder: Path) -> str:
    steps = "".join(f"\n  {url}\n  as {folder / url.rsplit('/', 1)[-1]}" for url in source.urls)
    return f"To get it another way, save{steps}\nand run this again."


def _unpack(source: Source, file: Path, target: Path) -> None:
    target.mkdir(exist_ok=True)
    try:
        if file.name.endswith(".zip"):
            shutil.unpack_archive(file, target)
        elif file.name.endswith(".tar.gz"):
            unpack_tarball(file, target)
        else:
            place = target / next(name for name in source.contents if name.endswith(file.name))
            place.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, place)
    except (shutil.ReadError, tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError):
        raise InputError(f"{file.name} is damaged or incomplete. Download it again.") from None


def _move_files(source: Source, root: Path, folder: Path) -> None:
    # The first pattern's one file goes last, so an interrupted move does not look complete.
    last = source.contents[0]
    for name in sorted(_list_files(source, root), key=lambda name: name == last):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).replace(folder / name)
