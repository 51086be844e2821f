"""A month of ten members' diaries, with edits, outages and restarts."""

import random
import re

from core.domain.clock import HOUR

MEMBERS = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
STEPS, STEP = 45, 16 * HOUR
OUTAGES = {
    **dict.fromkeys(range(5, 8), (503, "")),
    15: (200, "<html>Back soon</html>"),
    22: (429, ""),
    26: (404, ""),
}
ASLEEP = range(30, 35)
DISCORD_FAILS = {10, 20, 38}
RESTARTS = {3, 6, 10, 22, 34, 40}


async def test_each_entry_arrives_and_is_posted_exactly_once(
    simcord_env, letterboxd, follow, news, clock, run_jobs, restart, poll, query
):
    chance, new = random.Random(1), []

    def log(member):
        title = f"Reel {sum(map(len, letterboxd.diaries.values()))}"
        score = chance.choice([None, 0.5, 2, 3.5, 5])
        return letterboxd.log(member.lower(), title, 2026, score, days_ago=chance.randrange(3))

    def edit(entry):
        if chance.random() < 0.5:
            entry.score = chance.randint(1, 10) / 2
        else:
            entry.review, entry.published = f"Thought {chance.random()}", clock.now

    for member in MEMBERS:
        log(member)
        await follow(member)

    for step in range(STEPS):
        for member in chance.sample(MEMBERS, chance.randrange(5)):
            new += [log(member) for _ in range(chance.choice([1, 1, 1, 3]))]
        edit(chance.choice(letterboxd.diaries[chance.choice(MEMBERS).lower()]))
        letterboxd.trouble = None
        if step in OUTAGES:
            letterboxd.fail_with(*OUTAGES[step])
        if step in DISCORD_FAILS:
            simcord_env.inject_error("POST", "/channels/*/messages", status=503, times=1)
        clock.now += STEP
        if step not in ASLEEP:
            await run_jobs()
        if step in RESTARTS:
            await restart()
    await poll()

    logged = [
        (name, entry.title, entry.score, str(entry.day), entry.review)
        for name, diary in letterboxd.diaries.items()
        for entry in diary
    ]
    stored = query(
        """SELECT lower(name), title, score, watched_on, review FROM viewing
        JOIN member ON member.id = member JOIN film ON film.id = film"""
    )
    assert len(stored) == len(logged) > 100
    assert set(stored) == set(logged)
    posted = [title for post in news() for title in set(re.findall(r"Reel \d+", repr(post)))]
    assert sorted(posted) == sorted(entry.title for entry in new)
