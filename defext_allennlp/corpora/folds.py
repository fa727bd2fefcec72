import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from defext_allennlp.core.document import Document


def assign_folds(documents: Sequence[Document], count: int, seed: int = 0) -> list[int]:
    """
    The fold of each document, stratified by whether it holds a definition. Documents that share
    their `group` or their text share a fold. Hashes stand in for a random generator, so that the
    folds are the same under every version of Python and its libraries.
    """

    def order(members: list[int]) -> tuple[int, bytes]:
        first = documents[members[0]]
        return -len(members), hashlib.sha256(f"{seed} {first.id or first.text}".encode()).digest()

    labels = [any(s.is_definition for s in document.sentences) for document in documents]
    sizes: Counter[tuple[int, bool]] = Counter()
    folds = [0] * len(documents)
    for members in sorted(inseparable(documents), key=order):
        loads = [sum(sizes[fold, labels[index]] for index in members) for fold in range(count)]
        emptiest = loads.index(min(loads))
        for index in members:
            folds[index] = emptiest
            sizes[emptiest, labels[index]] += 1
    return folds


def inseparable(documents: Sequence[Document]) -> list[list[int]]:
    """The documents' indices, in sets that are joined by a shared `group` or text."""
    parents = list(range(len(documents)))

    def root(index: int) -> int:
        while parents[index] != index:
            index = parents[index]
        return index

    firsts: dict[tuple[str, str], int] = {}
    for index, document in enumerate(documents):
        for kind, value in (("text", document.text), ("group", document.group)):
            if value:
                parents[root(index)] = root(firsts.setdefault((kind, value), index))
    groups = defaultdict(list)
    for index in range(len(documents)):
        groups[root(index)].append(index)
    return list(groups.values())
