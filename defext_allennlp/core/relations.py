from dataclasses import replace

from defext_allennlp.core.document import Document, Relation
from defext_allennlp.core.labels import RELATION_BETWEEN


def name_relations(document: Document) -> Document:
    """
    People draw a link either way round, and call it what they like. Give each such link the name
    and direction that its spans' labels call for, and drop it if they allow none.
    """
    spans, known = document.spans or (), set(RELATION_BETWEEN.values())
    if all(link.label in known for link in document.relations or ()):
        return document

    def named(link: Relation) -> list[Relation]:
        if link.label in known:
            return [link]
        return [
            Relation(label, source, target, link.score)
            for source, target in ((link.source, link.target), (link.target, link.source))
            if (label := RELATION_BETWEEN.get((spans[source].label, spans[target].label)))
        ]

    relations = dict.fromkeys(own for link in document.relations or () for own in named(link))
    return replace(document, relations=tuple(relations) or None)
