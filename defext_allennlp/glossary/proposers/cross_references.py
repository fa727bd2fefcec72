"""Definitions that only point elsewhere: “Deposit” has the meaning given in clause 3."""

import re

_PLACE = (
    r"(?:(?:(?:sub-?)?(?:clause|section|paragraph)|article|rule|regulation|schedule|exhibit|annex"
    r"|appendix|part|chapter)s? (?-i:[(\dA-Z])|§|the (?:preamble|recitals|order form|cover page))"
)
_GIVEN = (
    r"(?:given|assigned|ascribed|attributed|set|specified|provided|stated|described|defined"
    r"|indicated|found|contained|used)\b"
)
_POINTS = re.compile(
    r"(?:(?:shall|will|each|has|have|bears?|is|are|be) )*(?:"
    r"(?:the|its|their) (?:\w+ )?(?:meanings?|definitions?),? "
    rf"(?:(?:(?:that|which) (?:is|are) |\w+ly )?{_GIVEN}|(?:as|in|under|below|above|here\w+)\b"
    r"|(?:that |which )?(?:it|they) ha(?:s|ve)\b"
    r"|(?:of )?(?:that|those|such) (?:term|word|expression))"
    r"|(?:as )?(?:(?:that|such|the|those) terms? (?:is|are) )?(?:further )?"
    r"defined (?:in|under|at|below|above|herein|elsewhere)\b(?! terms of)"
    rf"|as {_GIVEN}(?: out| forth)? (?:in|under|at|by|on) {_PLACE}|see (?:{_PLACE}|above|below))",
    re.IGNORECASE,
)


def is_cross_reference(definition: str) -> bool:
    """Whether it says where the meaning is to be found, and not what it is."""
    return bool(_POINTS.match(" ".join(definition[:200].split())))
