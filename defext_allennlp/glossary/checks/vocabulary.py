"""The words by which the checks tell a term from a name. All are in the singular."""

from defext_allennlp.glossary.term_key import term_key


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(term_key, words.split()))


# Capitalised for their own sake, and no part of a term that they stand beside.
PARTS_OF_A_TEXT = _keys(
    "section subsection clause paragraph subparagraph article chapter part title subtitle division "
    "schedule exhibit annex appendix attachment figure table page step item rule recital preamble "
    "volume version module phase class type"
)

CALENDAR = _keys(
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday"
)

# A phrase with one of these is the name of a law, a body, a place or a person.
NAMING = _keys(
    "act convention treaty directive regulation constitution statute ordinance protocol amendment "
    "inc ltd llc llp plc corp co limited gmbh holdings society institution college school "
    "ministry bureau office administration parliament congress senate house assembly court "
    "tribunal chamber union organization organisation exchange army navy corps government social "
    "federal national international united european american canadian british english royal "
    "republic kingdom commonwealth state province county city district street road avenue drive "
    "boulevard lane square suite floor river lake island bay park north south east west northern "
    "southern eastern western central pacific mr mrs ms dr sir professor president chief general "
    "governor majesty crown internet web"
)

# One of these makes a name in "the Fisheries Council", but alone it is a term: "the Council".
OFFICES = _keys(
    "administrator agency association bank board commission commissioner committee corporation "
    "council department director foundation institute minister officer secretary university"
)

# Drafters end their terms with these.
TERM_HEADS = _keys(
    "account activity addendum address affiliate agent agreement amount applicant application "
    "area asset assignment author authority balance beneficiary benefit borrower breach budget "
    "building business buyer cap cause certificate change charge claim client code company "
    "compensation component condition confirmation consultant content contract contractor "
    "contribution contributor control controller copy cost country credit criteria customer data "
    "date day deadline default defect deliverable deposit design developer device discloser "
    "distributor document documentation effort element employee employer entity equipment event "
    "executable expense facility failure fee feedback field file form format fund goods guarantee "
    "guideline hardware holder hour improvement incident information interest interface invention "
    "invoice item key landlord law lease lender level liability library licence license licensee "
    "licensor limit list location logo loss manager manual mark market material measure mechanism "
    "member method milestone modification module month name network notice obligation offer "
    "option order output owner part party patent payment period person personnel plan platform "
    "point policy portal premises price procedure process processor product program programme "
    "project property proposal protection provider purchaser purpose quantity quarter rate "
    "recipient record release rent report representative request requirement resource result "
    "revenue right royalty rule sale schedule section security seller server service share site "
    "software source specification standard statement study subcontractor subject subprocessor "
    "subsidiary sum supplier support system tax team technology tenant term territory test text "
    "time tool trademark transaction trust unit update upgrade use user value vehicle vendor "
    "version waiver warranty website week work year"
)

# With these, a statute makes a term of a common noun: "eligible entity", "covered work".
TERM_MAKERS = frozenset("covered eligible qualified qualifying".split())

COMMON_ABBREVIATIONS = frozenset(
    """
    USA USSR UAE NATO NASA FBI CIA IRS FDA EPA WHO OECD OPEC UNESCO UNICEF NHS BBC CNN IBM MIT NYSE
    NASDAQ SEC HMRC CFR USC CEO CFO COO CTO LLC LLP PLC VAT GST GDP GAAP IPO ATM PIN FAQ ASAP DIY
    USD EUR GBP CAD AUD JPY CHF CNY INR GMT UTC CET EST EDT CST CDT MST PST PDT BST BCE MBA PHD
    DNA RNA HIV AIDS COVID MRI GPS LED LCD USB DVD ROM RAM CPU GPU PDF HTML XML CSS JSON CSV SQL
    HTTP HTTPS FTP TCP DNS URL URI API SMS SIM ASCII UTF ISO ANSI IEEE ISBN JPEG JPG PNG GIF UNIX
    GNU GPL LGPL BSD GDPR ZIP TBD GUI ISP ABC XYZ
    """.split()
)
