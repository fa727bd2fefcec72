"""Measuring models: DeftEval's files and scores."""
