"""The next film to ask a newcomer about."""

from collections.abc import Collection

import numpy as np

from core.analysis.recommending.habits import habits_from_answers
from core.analysis.recommending.pool import Candidate, Pool
from core.analysis.recommending.screening import Wanted, eligible


def next_card(
    pool: Pool, member: int, not_seen: Collection[Candidate], left_out: Collection[Candidate] = ()
) -> Candidate | None:
    """The film that they are likeliest to have seen, of those that they have not answered."""
    seen, denied = pool.seen_by(member), pool.matching(not_seen)
    unasked = eligible(pool, Wanted(left_out=left_out)) & ~seen & ~denied
    if not unasked.any():
        return None
    chances = habits_from_answers(pool, member, seen, denied).log_chances()
    return pool.candidate(int(np.argmax(np.where(unasked, chances, -np.inf))))
