import shutil
import tarfile
from pathlib import Path


def unpack_tarball(file: Path, folder: Path) -> None:
    """
    Writes the plain files of a `.tar.gz` into `folder`, and nothing outside it. Links and devices
    are left out. tarfile's own filter is not used, since Debian 12's Python 3.11.2 lacks it.
    """
    folder = folder.resolve()
    with tarfile.open(file, "r:gz") as archive:
        for member in archive:
            target = (folder / member.name).resolve()
            if not target.is_relative_to(folder):
                raise tarfile.ExtractError(f"{member.name!r} lies outside the destination")
            if member.isfile() and (source := archive.extractfile(member)):
                target.parent.mkdir(parents=True, exist_ok=True)
                with source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
