from defext_allennlp.core.document import Span
from defext_allennlp.core.records import to_record
from defext_allennlp.corpora.files import Repairs
from defext_allennlp.corpora.jsonl import from_record
from defext_allennlp.documents.segmentation import segment
from defext_allennlp.glossary.labelling import labelled
from defext_allennlp.glossary.proposers.proposal import Proposal
from tests.helpers import links_of


def label(text, *found):
    def span(words):
        return Span("", text.index(words), text.index(words) + len(words))

    proposals = [
        Proposal(span(term), span(definition), (), score, "rule", kind=kind)
        for term, definition, score, kind in found
    ]
    document = labelled(segment(text), proposals, lambda proposal: proposal.score > 0.5)
    assert from_record(to_record(document), Repairs()) == document
    return document


def test_a_list_and_a_definition_within_it_stay_whole():
    tools = "(a) the wheel;\n\n(b) the rib, where “rib” means a scraper"
    document = label(
        f"“Tools” means:\n\n{tools}. We close at six.",
        ("Tools", tools, 0.9, "term"),
        ("rib", "a scraper", 0.8, "term"),
        ("We", "close", 0.2, "term"),
    )
    assert links_of(document) == {
        (tools, "Direct-Defines", "Tools"),
        ("a scraper", "Direct-Defines", "rib"),
    }
    assert [(s.is_definition, s.probability) for s in document.sentences] == [
        (False, 0),
        (True, 0.9),
        (False, 0.2),
    ]


def test_an_abbreviation_is_an_alias_and_defines_nothing():
    document = label("Log the firing cycle (FC).", ("FC", "firing cycle", 0.9, "abbreviation"))
    assert links_of(document) == {("FC", "AKA", "firing cycle")}
    assert not document.sentences[0].is_definition


def test_a_definition_past_the_longest_sentence_is_cut_short():
    items = "It is clay. " * 150 + "End"
    [(definition, _, _)] = links_of(label(f"Body: {items}.", ("Body", items, 0.9, "term")))
    assert items.startswith(definition) and len(items) > len(definition) > len(items) / 2
