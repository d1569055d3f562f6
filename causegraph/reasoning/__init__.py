"""Scorers, explanations and evaluation."""
