"""DEFT's span and relation labels (Spala et al. 2019), which every corpus is mapped to."""

TERM = "Term"
DEFINITION = "Definition"
ALIAS = "Alias-Term"

BOLD, ITALIC = "Bold", "Italic"

DEFTEVAL_LABELS = (
    TERM,
    DEFINITION,
    ALIAS,
    "Referential-Term",
    "Referential-Definition",
    "Qualifier",
)

DIRECT_DEFINES = "Direct-Defines"
INDIRECT_DEFINES = "Indirect-Defines"
REFERS_TO = "Refers-To"

DEFTEVAL_RELATIONS = (DIRECT_DEFINES, INDIRECT_DEFINES, "AKA", REFERS_TO, "Supplements")

# The relation that may run from one span label to another. Any other pair is impossible.
RELATION_BETWEEN = {
    (DEFINITION, TERM): DIRECT_DEFINES,
    ("Ordered-Definition", "Ordered-Term"): DIRECT_DEFINES,
    (DEFINITION, "Referential-Term"): INDIRECT_DEFINES,
    ("Referential-Definition", TERM): INDIRECT_DEFINES,
    ("Referential-Definition", DEFINITION): REFERS_TO,
    ("Referential-Term", TERM): REFERS_TO,
    (ALIAS, TERM): "AKA",
    ("Qualifier", TERM): "Supplements",
    ("Qualifier", DEFINITION): "Supplements",
    ("Qualifier", ALIAS): "Supplements",
    ("Secondary-Definition", DEFINITION): "Supplements",
    ("Secondary-Definition", TERM): "Supplements",
    ("Term-frag", TERM): "fragment",
    ("Definition-frag", DEFINITION): "fragment",
    ("Alias-Term-frag", ALIAS): "fragment",
}
