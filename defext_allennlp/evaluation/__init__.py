"""Scores and their intervals, DeftEval's files, and error analysis."""
