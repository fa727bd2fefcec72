"""Scores, intervals and paired tests, saved predictions, DeftEval's files, and error analysis."""
