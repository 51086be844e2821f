"""Going back to a backup."""

import pytest

from core.club.restoring import restore
from core.domain.errors import Fault
from core.store import backups
from tests.core.store.front import ADA, BO, say
from tests.harness import NEW_YEAR


def back_up(folder):
    return backups.make(folder, "manual", NEW_YEAR)


async def test_a_restore_keeps_what_it_replaces_and_forgets_the_forgotten(folder, ratings):
    await say(folder, ADA, "rate", film="Heat 4")
    await say(folder, BO, "rate", film="Heat 2")
    await say(folder, BO, "rate", server=2, film="Cats 3")
    backup = back_up(folder)
    await say(folder, ADA, "rate", film="Alien 5")
    await say(folder, BO, "forget", confirmed=True)

    replaced = await restore(folder, backup, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4, ("Bo", "Cats"): 3}
    await restore(folder, replaced, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4, ("Ada", "Alien"): 5, ("Bo", "Cats"): 3}


@pytest.mark.parametrize("rates_again", [False, True])
async def test_whoever_asks_after_a_restore_is_gone_from_the_file_it_replaced(
    folder, ratings, rates_again
):
    await say(folder, ADA, "rate", film="Heat 4")
    backup = back_up(folder)
    await say(folder, BO, "rate", film="Heat 2")
    replaced = await restore(folder, backup, NEW_YEAR)
    if rates_again:
        await say(folder, BO, "rate", film="Alien 1")
    await say(folder, BO, "forget", confirmed=True)
    await restore(folder, replaced, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4}
    assert b"Bo" not in folder.database.read_bytes()


async def test_whoever_came_back_after_being_forgotten_is_restored(folder, ratings):
    await say(folder, BO, "rate", film="Heat 2")
    before = back_up(folder)
    await say(folder, BO, "forget", confirmed=True)
    await say(folder, BO, "rate", film="Alien 5")
    await restore(folder, back_up(folder), NEW_YEAR)
    assert ratings() == {("Bo", "Alien"): 5}

    await restore(folder, before, NEW_YEAR)
    assert ratings() == {}
    await say(folder, BO, "rate", film="Cats 1")
    await restore(folder, back_up(folder), NEW_YEAR)
    assert ratings() == {("Bo", "Cats"): 1}


async def test_old_buttons_point_at_nothing_that_is_made_after_a_restore(folder, query):
    await say(folder, ADA, "rate", film="Heat 4")
    backup = back_up(folder)
    await say(folder, ADA, "night", film="Alien")
    [(night, film)] = query("SELECT id, film FROM night")
    await restore(folder, backup, NEW_YEAR)
    await say(folder, ADA, "night", film="Cats")
    assert (await say(folder, BO, "rate", film=f"[#{film}]", rating="3")).mistake
    assert (await say(folder, ADA, "reveal", night=night)).mistake


async def test_guesses_are_as_good_after_a_restore(folder, query):
    """Ids are then far beyond 32 bits."""

    async def guesses():
        for caller, film in ((BO, "Heat 1"), (ADA, "Alien 5"), (BO, "Alien 2"), (BO, "Cats 0")):
            await say(folder, caller, "rate", film=film)
        return [guess for (guess,) in query("SELECT guess FROM viewing ORDER BY id")]

    await say(folder, ADA, "rate", film="Heat 4")
    backup = back_up(folder)
    first = await guesses()
    await restore(folder, backup, NEW_YEAR)
    assert await guesses() == pytest.approx(first)
    assert len(set(first)) == 5
    assert query("SELECT max(member) > 1 << 32 AND max(film) > 1 << 32 FROM viewing") == [(1,)]


async def test_a_restore_replaces_a_damaged_database_and_refuses_a_damaged_backup(folder, ratings):
    await say(folder, ADA, "rate", film="Heat 4")
    backup = back_up(folder)
    folder.database.write_bytes(b"ruined" * 1000)
    damaged = await restore(folder, backup, NEW_YEAR)
    assert damaged.read_bytes() == b"ruined" * 1000
    with pytest.raises(Fault, match="nothing was changed"):
        await restore(folder, damaged, NEW_YEAR)
    assert ratings() == {("Ada", "Heat"): 4}
