"""Where each corpus comes from, and on what terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    """
    `contents` are patterns for the files that are read, under the corpus's folder. `checksum`
    covers those files (see `downloads.checksum`), since GitHub's archives are not byte-stable.
    """

    name: str
    credit: str
    licence: str
    urls: tuple[str, ...]
    contents: tuple[str, ...]
    checksum: str


_RAW = "https://raw.githubusercontent.com"
_WCL = (
    f"{_RAW}/uplink007/FinalProject/fd219467704da28a8cb70051dce23b3aa3245f9c"
    "/data/wcl_datasets_v1.2/wikipedia"
)

DEFT = Source(
    name="deft",
    credit="DEFT, by Spala et al. (2019) and their annotation team",
    licence="CC BY-NC-SA 4.0: non-commercial use only, with credit, shared on the same terms",
    urls=(
        "https://github.com/adobe-research/deft_corpus/archive/"
        "db8c95565c2e58d861537cb8cb4621c50b75cd13.tar.gz",
    ),
    contents=(
        "LICENSE.md",
        "data/deft_files/train/*.deft",
        "data/deft_files/dev/*.deft",
        "data/test_files/labeled/subtask_1/*.deft",
        "data/test_files/labeled/subtask_2/*.deft",
        "data/test_files/labeled/subtask_3/*.deft",
    ),
    checksum="35094b3b7bad87bcb76d8a65acc1c7678342358ef41364cc345ef9d7cd976a2f",
)
WCL = Source(
    name="wcl",
    credit="WCL, by Navigli and Velardi (2010)",
    licence="none stated; its authors ask you to cite their paper",
    urls=(f"{_WCL}/wiki_good.txt", f"{_WCL}/wiki_bad.txt"),
    contents=("wikipedia/wiki_good.txt", "wikipedia/wiki_bad.txt"),
    checksum="9cfd3c4e934b6198fef5c01440a7d985e027763d183dcbff87ec0dd302b631b1",
)
W00 = Source(
    name="w00",
    credit="W00, by Jin et al. (2013)",
    licence="published in a repository under the GNU GPL",
    urls=(f"{_RAW}/YipingNUS/DefMiner/75d3fdd843478d91f963daf6d65e31f8306fa9b6/W00_dataset.zip",),
    contents=tuple(f"W00_dataset/annotated.{suffix}" for suffix in ("word", "tag", "meta")),
    checksum="146f86a572d88e57edb3996e6b37cdc2a71d646aaad209b8bbe1cd72ec1e39f2",
)

SOURCES = {source.name: source for source in (DEFT, WCL, W00)}
