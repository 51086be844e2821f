"""The best guess at a rating, and how sure it is. docs/model.md explains it."""

from core.analysis.model.fitting import fit
from core.analysis.model.predicting import Guesses, Lifts, Model, Parts

__all__ = ["Guesses", "Lifts", "Model", "Parts", "fit"]
