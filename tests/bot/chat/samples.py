"""Commands that exist only to use each part of a card."""

from typing import Annotated, Literal

from bot.cards.card import (
    AfterPress,
    Button,
    Card,
    Channel,
    Checklist,
    Divider,
    Entries,
    Entry,
    File,
    Line,
    Link,
    Mention,
    Menu,
    Picture,
    Quote,
    Small,
    Strong,
    Table,
    Tick,
    When,
)
from bot.charts import Cover, Histogram
from bot.framework.command import Option, call, command, group
from core.domain.records import Member

ADDRESS = "https://films.example/M*A*S*H_(film)"
FILMS = ["Heat", "Alien", "Up"]


def register():
    """Gives the list in which `try save` notes what it was given."""
    saved = []
    group("try", "Samples")

    @command("try blocks", "Look around")
    async def blocks(club, caller, friend: Annotated[Member, Option("Who", account=True)]):
        """Every block."""
        both = Mention(caller.account, caller.name), " and ", Mention(friend.account, friend.name)
        return Card(
            "M*A*S*H [1970]",
            [
                Line(Strong("about 4.3 ★ "), "Worth watching"),
                Small("Likely 3.0 to 5.0"),
                Table([("4.31", "group"), ("−0.31", "this film")]),
                Line(*both, ", @everyone: ", When(1_798_804_800)),
                Quote("# Loud || and\n\n  -# long", by=friend.name, spoiler=True),
                Divider(),
                Picture(Histogram("Scores", [0.2, 0.8, 0.8], 5)),
            ],
            "A footer",
            link=ADDRESS,
            subtitle="Robert Altman · Comedy · 116 min",
            thumbnail=Cover("M*A*S*H", 1970),
            pings=[friend.account],
            buttons=[[Link("IMDb", ADDRESS), Link("Script", "javascript:alert(1)")]],
        )

    @command("try list", "Look around")
    async def long_list(club, caller):
        """One page of many."""
        page, numbers = caller.page(10_000, 5), range(10_000)
        rows = [
            Entry(
                f"Film {n}",
                ["About 4.1 for you", Small("Horror · 115 min")],
                Cover(f"Film {n}"),
                Button(f"Seen {n}", call("try save", night=n)),
                ADDRESS,
            )
            for n in numbers[page.rows]
        ]
        return Card("Films", [Entries(rows, page=page)], again=call("try list"))

    @command("try night", "Look around")
    async def night(club, caller):
        """A shared card."""
        refreshed, ticked = AfterPress.REFRESHED, saved[-1]["films"] if saved else ()
        save = call("try save", night=7, rating="3")
        ticks = [Tick(film, str(n), n in (ticked or ())) for n, film in enumerate(FILMS)]
        return Card(
            "Night",
            [f"Saved {len(saved)} times"],
            buttons=[
                [
                    Button("In", call("try save", night=7, mood="in"), refreshed, selected=True),
                    Button("Review", save.asking("rating", "review", "spoiler"), refreshed),
                    Button("Secret", save, AfterPress.REPLACED, success=True),
                    Button("Closed", save, disabled=True),
                ]
            ],
            menus=[
                Checklist(Button("Tick all", save.asking("films"), refreshed), ticks),
                Menu("Write", [Button("A review", save.asking("review"), selected=True)]),
            ],
            again=call("try night"),
        )

    @command("try save", "Look around")
    async def save(
        club,
        caller,
        rating: Annotated[str | None, Option("Your score", max_length=24)] = None,
        review: Annotated[str, Option(label="Your review", long=True)] = "",
        spoiler: Annotated[bool, Option("Hide it")] = False,
        where: Annotated[Channel | None, Option("A channel")] = None,
        night: int = 0,
        films: list[int] | None = None,
        mood: Literal["in", "out"] | None = None,
    ):
        """Note what was given."""
        given = {"rating": rating, "review": review, "spoiler": spoiler, "where": where}
        saved.append(given | {"night": night, "films": films, "caller": caller})
        return Card() if mood else Card(blocks=["Noted."], private=True)

    @command("try file", "Look around")
    async def file(club, caller):
        """A file."""
        return Card(files=[File("my films.csv", b"Heat")], private=True)

    return saved
