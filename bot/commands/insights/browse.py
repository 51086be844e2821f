"""/film and /ratings."""

from bot.cards.card import Button, Card, Rows, Strong, Table
from bot.cards.wording import Figures
from bot.charts import Histogram
from bot.commands.parts import film_card, other_films
from bot.framework.command import Caller, call, command
from bot.framework.options import AnyFilm, Someone
from core.analysis import boards
from core.analysis.snapshot import Snapshot
from core.club import Club, nights
from core.domain.errors import Refusal
from core.domain.records import Film


@command("film", "Look around")
async def film_(club: Club, caller: Caller, film: AnyFilm) -> Card:
    """Everyone's scores for a film, with its average and rank."""
    found, shown = film, film.film
    snapshot, figures, card = await club.snapshot(), Figures(club.scale), film_card(club, film.film)
    if scores := snapshot.scores_of(shown.id):
        card.blocks = [
            Strong(figures.verdict(list(scores.values()))),
            f"{standing(snapshot, shown)} {_history(snapshot, shown)}".strip(),
            Table(
                [(figures.given(share), str(snapshot.members[id])) for id, share in scores.items()]
            ),
        ]
    else:
        card.blocks = ["Nobody here has rated it yet."]
    if await nights.open_night(club, shown):
        card.blocks.append("Its night is under way, and those scores are sealed.")
    card.buttons = [
        [
            Button("Rate it", call("ask score", film=shown)),
            Button("Predict", call("predict", film=shown)),
        ],
        other_films(found, "film"),
    ]
    card.again = call("film", film=shown)
    return card


@command("ratings", "Look around")
async def ratings(club: Club, caller: Caller, member: Someone = None) -> Card:
    """Your ratings or a friend's, best first, with a histogram."""
    member = member or caller.member
    snapshot, figures = await club.snapshot(), Figures(club.scale)
    theirs = snapshot.of_member(member.id)
    if not len(theirs):
        raise Refusal(f"{member} has rated nothing yet. Try /rate Sinners 5, or /import a diary.")
    theirs = theirs.sort_values(["share", "watched_on", "revision"], ascending=False)
    shares, films = theirs["share"].tolist(), theirs["film"].tolist()
    rows = Rows(lambda share, id: (figures.given(share), str(snapshot.films[id])), shares, films)
    return Card(
        f"{member}'s ratings",
        [Strong(f"Averaging {figures.verdict(shares)}"), Table(rows)],
        chart=Histogram(f"How often {member} gives each score", shares, club.scale),
        again=call("ratings", member=member),
    )


def standing(snapshot: Snapshot, film: Film) -> str:
    if rank := boards.rank_of(film.id, snapshot.ratings("here")):
        return f"It ranks {rank[0]:,} of {rank[1]:,}."
    return "Nobody has rated it here, so it has no rank."


def _history(snapshot: Snapshot, film: Film) -> str:
    night = next((n for n in snapshot.nights.values() if n.film == film.id), None)
    if night is None:
        return ""
    picker = snapshot.members.get(night.picker or 0)
    parts = [
        night.watched_on and f"Watched on {night.watched_on}.",
        picker and f"Picked by {picker}.",
    ]
    return " ".join(part for part in parts if part)
