"""Faults in how a text defines and uses its terms. `rules.check_sources` is the way in."""
