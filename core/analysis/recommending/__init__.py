"""Choosing films for a member, a room or the deck. benchmarks/model.md says how."""

from core.analysis.recommending.deck import next_card
from core.analysis.recommending.pool import Candidate, Pool
from core.analysis.recommending.ranking import Choice, for_member, for_room
from core.analysis.recommending.screening import Filters, Wanted

__all__ = [
    "Candidate",
    "Choice",
    "Filters",
    "Pool",
    "Wanted",
    "for_member",
    "for_room",
    "next_card",
]
