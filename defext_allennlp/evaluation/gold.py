from pathlib import Path

from defext_allennlp.core.document import Document
from defext_allennlp.core.pairs import with_pairs
from defext_allennlp.core.relations import name_relations
from defext_allennlp.corpora.marked import read_marked
from defext_allennlp.corpora.recognition import is_marked
from defext_allennlp.corpora.splits import read_documents


def read_gold(data: str) -> list[Document]:
    """For a model whose reader does not say the format: marked text, or any other data path."""
    if is_marked(data):
        texts = read_marked(Path(data).expanduser())
        return [with_pairs(own.document, own.pairs, 0.5) for own in texts]
    return list(map(name_relations, read_documents(data, "jsonl")))
