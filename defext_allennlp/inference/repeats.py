"""
DEFT repeats a sentence to give it overlapping spans or a second relation. A model that saw the
repeat could guess the labels from it, so it reads each sentence once.
"""

from dataclasses import replace

from defext_allennlp.core.document import Document, Relation, Sentence, Span, shifted


def drop_repeats(document: Document) -> Document:
    """Keep the first of each sentence, with the labels of all its copies."""
    firsts: dict[str, Sentence] = {}
    shifts = []
    for sentence in document.sentences:
        text = document.text_of(sentence)
        first = firsts.setdefault(text, sentence)
        shifts.append(first.start - sentence.start)
        if sentence.is_definition and not first.is_definition:
            firsts[text] = replace(first, is_definition=True)
    if not any(shifts):
        return document

    moved = [shifted(span, shifts[document.sentence_index(span)]) for span in document.spans or ()]
    indices = {span: index for index, span in enumerate(dict.fromkeys(moved))}
    relations = dict.fromkeys(
        replace(link, source=indices[moved[link.source]], target=indices[moved[link.target]])
        for link in document.relations or ()
    )
    return replace(
        document,
        sentences=tuple(firsts.values()),
        spans=document.spans and tuple(indices),
        relations=document.relations and tuple(relations),
    )


def restore_repeats(predicted: Document, original: Document) -> Document:
    """Give every sentence of `original` what was predicted for its first copy."""
    if len(predicted.sentences) == len(original.sentences):
        return predicted
    firsts = {predicted.text_of(sentence): sentence for sentence in predicted.sentences}
    sentences = []
    spans: list[Span] = list(predicted.spans or ())
    relations: list[Relation] = list(predicted.relations or ())
    for sentence in original.sentences:
        first = firsts[original.text_of(sentence)]
        sentences.append(replace(first, tokens=sentence.tokens))
        if first.start == sentence.start:
            continue
        copies = {}
        for index, span in enumerate(predicted.spans or ()):
            if first.start <= span.start < first.end:
                copies[index] = len(spans)
                spans.append(shifted(span, sentence.start - first.start))
        relations.extend(
            replace(link, source=copies[link.source], target=copies.get(link.target, link.target))
            for link in predicted.relations or ()
            if link.source in copies
        )
    return replace(
        predicted,
        sentences=tuple(sentences),
        spans=predicted.spans and tuple(spans),
        relations=predicted.relations and tuple(relations),
    )
