"""Long runs of every action by several members, undone in any order.

No score vanishes or moves, every "Undone" is true, and the server's export reads back equal.
`pytest tests/history --hypothesis-profile=thorough` plays many more, with new seeds.
"""

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from core import files
from tests.history.everything import Everything
from tests.history.nights import Nights
from tests.history.scores import Scores


@pytest.fixture(autouse=True)
def files_read_in_this_process(monkeypatch):
    async def read(*arguments):
        return files.read(*arguments)

    monkeypatch.setattr(files, "read_apart", read)


@pytest.mark.parametrize("actions", [Scores, Nights, Everything])
def test_any_history(actions):
    """With fewer kinds of action, more of them fall on the same rows."""
    thorough = settings.get_current_profile_name() == "thorough"
    runs = settings(
        max_examples=100 if thorough else 8,
        stateful_step_count=50,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking a long run takes many minutes
    )
    run_state_machine_as_test(actions, settings=runs)
