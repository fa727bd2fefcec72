"""The little that the project assumes about English words."""

ARTICLES = frozenset(("a", "an", "the"))
DETERMINERS = ARTICLES | frozenset(
    "this that these those such each every any some another its their his her our your my".split()
)
PRONOUNS = frozenset("it they he she we you i one which who what there them us here".split())
PREPOSITIONS = frozenset(
    "of in on at to for from by with without within into onto as between among through over under "
    "about against during per via upon than".split()
)
CONJUNCTIONS = frozenset(
    "and or but nor if when where while whether because although though so then".split()
)
AUXILIARIES = frozenset(
    "is are was were be been being has have had do does did can could may might must shall should "
    "will would not".split()
)
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES
