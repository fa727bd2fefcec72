import pytest

from defext_allennlp.documents.source import Source
from defext_allennlp.glossary.checks.rules import RULES, check_sources
from defext_allennlp.glossary.decisions import decision
from defext_allennlp.glossary.decisions.decision import Decision

LEASE = """Mooring Lease

This lease is made between Quay Ltd (the “Owner”) and Anna Berg (the “Tenant”).

1. Definitions

1.1 “Berth” means the place at the north quay.

1.2 “Deposit” has the meaning given in clause 2.2.

1.3 “Mooring Fee” means 90 pounds a month.

2. Payment

2.1 The Tenant shall pay the Mooring Fees for the Berth to the Owner.

2.2 The Tenant shall leave 200 pounds (the “Deposit”) with the Owner.

2.3 The Owner shall return the Deposit when the Tenant’s boat leaves.
"""


def found(*texts, **options):
    sources = [Source(f"{number}.txt", text) for number, text in enumerate(texts)]
    return [(own.rule, own.term) for own in check_sources(sources, **options)]


def with_clause(words):
    return f"{LEASE}\n2.4 {words}\n"


def test_a_sound_text_has_no_findings():
    assert found(LEASE) == found("") == found() == []


@pytest.mark.parametrize(
    "words, rule, term",
    [
        ("The Tenant shall pay the Service Charge.", "undefined", "Service Charge"),
        ("The Owner may show the Tenant Data to anyone.", "undefined", "Tenant Data"),
        ("A Dinghy may lie there, but no Dinghies may be sold.", "undefined", "Dinghy"),
        ("The Tenant keeps the Winter Tackle (as defined below).", "undefined", "Winter Tackle"),
        ("The Tenant shall keep the Skipper’s Licence.", "undefined", "Skipper’s Licence"),
        ("The Owner keeps the Tide Records You send.", "undefined", "Tide Records"),
        ("Ask the Council, and the Council shall answer.", "undefined", "Council"),
        ("“Spare Part” means a part in stock, if that Spare Part is new.", "unused", "Spare Part"),
        ("The Owner has a crane (the “Hoist”).", "unused", "Hoist"),
        ("“Mooring Fee” means 95 pounds a month.", "conflict", "Mooring Fee"),
        ("“Deposit” means a bank guarantee.", "conflict", "Deposit"),
        ("“Berth” has the meaning given in clause 9.", "dangling-reference", "Berth"),
        ("“Berth” is defined in clause 2.1 of this lease.", "dangling-reference", "Berth"),
        ("Paint the Berth (as defined in clause 1.3).", "dangling-reference", "Berth"),
        ("“Tide” has the meaning given below. Mind the Tide.", "dangling-reference", "Tide"),
        ("The Tenant shall send the QAR each month.", "unexpanded-abbreviation", "QAR"),
    ],
)
def test_a_fault_is_found_once(words, rule, term):
    assert found(with_clause(words)) == [(rule, term)]


@pytest.mark.parametrize(
    "words",
    [
        "Notices go to Peter Miller in Kingston upon Hull, and Peter Miller shall sign for them.",
        "The Harbour Safety Act 2031 and the Ministry of Transport Data apply in North Yorkshire.",
        "The Sea Wall and Dredging Fund pays under such Code, as such Code allows.",
        "“Berth” has the meaning given in section 9a.(2) of the Harbours Act.",
        "The Owner is a Dutch company, and its agent is a Dutch bank.",
        "Late Payment Charges. The Tenant shall pay by Monday 3 March under Schedule 2.",
        "See clause 2 (Payment Terms) and Exhibit A. Payment is due under this Agreement.",
        "The Tenant Berth and the Owner’s Berths are the same.",
        "THE OWNER IS NOT LIABLE FOR ANY LOSS OR CONSEQUENTIAL DAMAGE TO THE BERTH.",
        "The Tenant shall guard the Personal Data (as defined in the Privacy Act).",
        "A yearly sum, known as the Harbour Charge, is due. The Harbour Charge may rise.",
        "“Berth” means the place at the north quay.",
        "“Berth” includes the pontoon.",
        "“Berth”, in relation to a dinghy, means a rack.",
        "In this clause, “Berth” means any place to moor.",
        "“Berth” has the meaning given in clause 1.",
        "“Berth” is defined in clause 1.1 (QUAY).",
        "“Berth” has the meaning given in section 9 of the Harbours Act.",
        "“Sublet” means to let to another.\n\n2.5 No subletting is allowed.",
        "“Harbour Master” or “HM” means the officer in charge.\n\n2.5 Obey the HM.",
        "Send the quay access report (QAR) as a PDF, under ISO 9001 and Part III. Sign the QAR.",
        "Send the QAR, which is also titled Quay Access Record.",
    ],
)
def test_no_false_alarm(words):
    assert found(with_clause(words)) == []


def test_a_deleted_definition_leaves_its_term_undefined():
    text = LEASE.replace("1.3 “Mooring Fee” means 90 pounds a month.", "")
    assert found(text) == [("undefined", "Mooring Fees")]


def test_each_section_is_a_scope():
    def section(number, *meanings):
        items = (f"({'ab'[n]}) “toll” means {own};" for n, own in enumerate(meanings))
        parts = (f"Section {number}. Tolls", "In this section:", *items, "A toll is due at once.")
        return "\n\n".join(parts) + "\n\n"

    assert found(section(1, "a penny") + section(2, "a pound")) == []
    assert found(section(1, "a penny") + section(2, "a pound", "a crown")) == [("conflict", "toll")]


def test_a_term_without_capitals_is_known_by_its_adjective():
    text = "“owner” means a keeper. An owner may moor an eligible vessel, sell the eligible vessel"
    assert found(text + " or lend any eligible vessel.") == [("undefined", "eligible vessel")]


def test_ordinary_prose_has_no_undefined_terms():
    assert found("The Corn Market grew in the Bronze Period, and the Corn Market is gone.") == []


def test_a_glossary_by_itself_need_not_use_its_terms():
    names = "Anchor Bilge Cleat Davit Fender Galley Hawser Keel Mast Tiller".split()
    glossary = "Glossary\n\n" + "".join(f"{name}: a part of a boat.\n\n" for name in names)
    assert found(glossary) == []
    assert len(found("The boat is old, and it leaks. " * 20, glossary)) == len(names)


def test_an_abbreviation_has_one_long_form():
    text = "A tide table (TT) is printed here. Each turn time (TT) is in the margin."
    assert found(text) == [("conflict", "TT")]


def test_files_are_one_agreement_unless_each_is_checked_alone():
    terms, body = "“Mooring Fee” means 90 pounds.", "The tenant shall pay the Mooring Fee."
    assert found(terms, body) == []
    alone = [("unused", "Mooring Fee"), ("undefined", "Mooring Fee")]
    assert found(terms, body, per_source=True) == alone


@pytest.mark.parametrize(
    "choice, left",
    [
        (Decision(ignore=("undefined",)), 0),
        (Decision(status="rejected"), 0),
        (Decision(definition="the cost of upkeep"), 0),
        (Decision(ignore=("unused",)), 1),
        (Decision(status="accepted"), 1),
    ],
)
def test_decisions_silence_findings(choice, left):
    text = with_clause("The Tenant shall pay the Service Charge.")
    assert len(found(text, decisions={"service charges": choice})) == left


def test_decisions_know_every_rule():
    assert tuple(RULES) == decision.RULES


def test_places_run_on_through_the_parts_of_a_long_text():
    first, second = "The quay is long.\r\n\r\nIt is old. ", "“Hoist” means a crane."
    [finding] = check_sources([Source("a", first), Source("a", second, offset=len(first))])
    assert (first + second)[slice(*finding.span)] == "Hoist"
    assert (finding.line, finding.column) == (3, 13)
