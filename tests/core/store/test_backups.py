"""Which backups are kept, whatever the clock says."""

import os

import pytest

from core.store import backups
from tests.harness import NEW_YEAR

DAY, YEAR = 86_400, 365 * 86_400


@pytest.fixture
def run_on(clubs, folder):
    def run(days, error=0):
        for day in days:
            backups.make_daily(folder, NEW_YEAR + day * DAY + error)

    return run


def days_of(folder, kind="daily"):
    found = [backup for backup in backups.listed(folder) if backup.kind == kind]
    return [(backup.made_at.timestamp() - NEW_YEAR) // DAY for backup in found]


async def test_a_week_of_days_and_four_weeks_are_kept(folder, run_on):
    backups.make(folder, "manual", NEW_YEAR)
    run_on(range(36))
    assert days_of(folder, "manual") == [0]
    run_on(range(36, 45))
    assert days_of(folder, "manual") == []
    assert days_of(folder) == [10, 17, 24, 31, *range(38, 45)]


@pytest.mark.parametrize("error", [5 * YEAR, -5 * YEAR])
async def test_a_wrong_clock_costs_no_backup_and_leaves_none_for_ever(folder, run_on, error):
    backups.make(folder, "manual", NEW_YEAR)
    run_on(range(10))
    run_on([10, 11], error)
    run_on([12])
    assert days_of(folder, "manual") == [0]
    assert days_of(folder)[-5:] == [6, 7, 8, 9, 12]
    run_on(range(13, 45))
    assert days_of(folder)[-7:] == list(range(38, 45))
    assert min(days_of(folder)) >= 9


async def test_a_manual_backup_from_the_future_gets_its_35_days(folder, run_on):
    run_on(range(7))
    backups.make(folder, "manual", NEW_YEAR + 5 * YEAR)
    run_on(range(7, 43))
    assert days_of(folder, "manual") == [7]
    run_on([43])
    assert days_of(folder, "manual") == []


async def test_what_a_crash_left_among_the_backups_goes_too(folder, run_on):
    damaged = backups.make(folder, "damaged", NEW_YEAR)
    for leftover in (damaged.with_suffix(".db-wal"), folder.backups / "unfinished-manual"):
        leftover.write_text("Ada")
        os.utime(leftover, (NEW_YEAR, NEW_YEAR))
    run_on(range(30, 37))
    assert {path.suffixes[0] for path in folder.backups.iterdir()} == {".daily"}
