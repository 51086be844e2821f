"""One club's ratings, laid out as different clubs would."""

import csv

import pytest

from core.files import Known, read
from tests.core.files.samples import (
    CLUB,
    DATA,
    GRID,
    doubts,
    names,
    read_file,
    read_tabs,
    read_text,
    reasons,
    scores,
    wished,
)


def long(header: str, row: str) -> str:
    rows = (row.format(who=who, film=film, score=score) for (who, film), score in CLUB.items())
    return "\n".join([header, *rows])


def with_columns(*columns: str, first: bool = False) -> str:
    """`GRID` and more columns, each given as its heading and cells between bars."""
    parts = [GRID.splitlines(), *(column.split("|") for column in columns)]
    return "\n".join(map(",".join, zip(*(parts[::-1] if first else parts), strict=True)))


def own_list(member: str, header: str = "Movie,Rating", row: str = "{film},{score}") -> str:
    rows = [row.format(film=film, score=s) for (who, film), s in CLUB.items() if who == member]
    return "\n".join([header, *rows])


TURNED = "{},Alien,1917,Mean Girls,The Host\nAda,8.5,6,10,4\nBo,9,,8,6.5\nCy,7,7.5,9.5,5\n"

PLAIN = {
    "wide": GRID,
    "banners": "Film club,,,\nLast updated,2025-03-01,,\nScale:,10,,\n,,,\n" + GRID,
    "wordy title heading": GRID.replace("Film", "Movie Watched 🎬"),
    "title of the week": GRID.replace("Film", "Film of the week"),
    "possessives": GRID.replace("Ada,Bo,Cy", "Ada's Score (/10),Bo’s score (/10),Cy's Score (/10)"),
    "prefixes": GRID.replace("Ada,Bo,Cy", "rating_Ada,Rating (Bo),Score: Cy"),
    "run together": GRID.replace("Ada,Bo,Cy", "Adarating,BoRATING,CyScore"),
    "numbered": with_columns("#|1|2|3|4", "Movie #|11|12|13|14", first=True),
    "an index column": with_columns("|0|1|2|3", first=True),
    "named statistics": with_columns(
        "Club Avg.|8.2|6.8|9.2|5.2", "Std Dev|1|1.1|1|1.3", "Rank|2|3|1|4"
    ),
    "critics": with_columns(
        "IMDb|8.5|8.2|7.1|7.1", "RT %|93%|88%|84%|93%", "Metascore|89|78|66|85"
    ),
    "a club score": with_columns("Score|8.17|6.75|9.17|5.17", "Member|Ada|Bo|Cy|Ada"),
    "a club score, and pickers in full": with_columns(
        "Score|8.17|6.75|9.17|5.17", "Who|Ada L|Bo D|Cy T|Ada L"
    ),
    "each member's ranks": with_columns("Ada's rank|2|3|1|4", "BoRank|1||2|3"),
    "age ratings": with_columns("Rating|R|R|PG-13|R"),
    "footers": GRID
    + ",,,\nAverage,7.1,7.8,7.3\nFilms seen,4,3,4\nHighest,10,9,9.5\nAsk Ada to edit,,,",
    "a footer in Polish": GRID + "Średnia,7.13,7.83,7.25",
    "a footer without a name": GRID + ",7.13,7.83,7.25",
    "averages under the header": GRID.replace("Alien", "Avg score,7.1,7.8,7.3\nAlien"),
    "a line for each member": GRID + "Ada,7.1,,\nBo,7.8,,\nCy,7.3,,",
    "a table below": GRID + ",,,\nMember,Generosity,Picks,\nAda L,7.1,2,\nBo D,7.8,1,",
    "a table beside": with_columns("||||", "Member|Ada|Bo|Cy|", "Hot takes|1|2|0|"),
    "a top list beside": with_columns("||||", "Top films|Mean Girls|Alien||", "Avg|9.2|8.2||"),
    "remarks on scores": GRID.replace("8.5", "8.5 (rewatch)")
    .replace("10", "10!")
    .replace(",9,", ",9*,"),
    "rounds": """
        Round 1,,,
        Film,Ada,Cy,
        1917,6,7.5,
        Round 2: monsters,,,
        Film,Ada,Bo,Cy
        Alien,8.5,9,7
        The Host,4,6.5,5
        Round average,6.3,7.8,6
        October 2025,,,
        Mean Girls,10,8,9.5""",
    "rounds side by side": """
        Film,Ada,Bo,Cy,Film,Ada,Bo,Cy
        Alien,8.5,9,7,Mean Girls,10,8,9.5
        1917,6,,7.5,The Host,4,6.5,5""",
    "lists side by side": """
        Ada,,Bo,,Cy,
        Movie,Score,Movie,Score,Movie,Score
        Alien,8.5,The Host,6.5,1917,7.5
        1917,6,Alien,9,Alien,7
        Mean Girls,10,Mean Girls,8,The Host,5
        The Host,4,,,Mean Girls,9.5""",
    "names over score and notes": """
        ,Ada,,Bo,,Cy,
        Film,Score,Notes,Score,Notes,Score,Notes
        Alien,8.5,scary,9,,7,
        1917,6,,,away,7.5,
        Mean Girls,10,10/10,8,,9.5,
        The Host,4,,6.5,,5,""",
    "scores over names": GRID.replace("Film,Ada,Bo,Cy", "Film,Scores,,\n,Ada,Bo,Cy"),
    "members in rows": TURNED.format("Reviewer"),
    "members in rows, with summaries": """
        Member,Alien,1917,Mean Girls,The Host,Average,Remarks
        Picked by,Ada,Bo,Cy,Ada,,
        Ada,8.5,6,10,4,7.1,founder
        Bo,9,,8,6.5,7.8,
        Cy,7,7.5,9.5,5,7.3,
        Average,8.2,6.8,9.2,5.2,,""",
    "long": long("Reviewer,Movie,Score", "{who},{film},{score}"),
    "long, by name": long("Name,Film title,Stars", "{who},{film},{score}"),
    "long, from a form": long(
        "Timestamp,What's your name?,Which movie did you watch?,How would you rate it? (1-10)",
        "3/22/2025 21:04:11,{who},{film},{score}",
    ),
    "long, with criteria": long("Member,Film,Story,Acting,Overall", "{who},{film},3,4,{score}"),
    "long, in German": long("Mitglied;Titel;Bewertung", "{who};{film};{score}").replace(".", ","),
    "long, with merged titles": """
        Film,Member,Score
        Alien,Ada,8.5
        ,Bo,9
        ,Cy,7
        ,Average,8.2
        1917,Ada,6
        ,Cy,7.5
        Mean Girls,Ada,10
        ,Bo,8
        ,Cy,9.5
        The Host,Ada,4
        ,Bo,6.5
        ,Cy,5""",
    "a blank corner": GRID.replace("Film", ""),
    "a blank corner, turned": TURNED.format(""),
    "a corner for both": TURNED.format("Member / Film"),
    "a count and a bias beside the films": """
        Name,Alien,1917,Mean Girls,The Host,Films seen,Harshness
        Ada,8.5,6,10,4,4,-0.2
        Bo,9,,8,6.5,3,0.4
        Cy,7,7.5,9.5,5,4,-0.1""",
    "rounds of members in rows": """
        Name,Alien,1917
        Ada,8.5,6
        Bo,9,
        Cy,7,7.5
        Name,Mean Girls,The Host
        Ada,10,4
        Bo,8,6.5
        Cy,9.5,5""",
    "a grid from a form": """
        Timestamp,Your name,Rate [Alien],Rate [1917],Rate [Mean Girls],Rate [The Host]
        2025-03-01,Ada,8.5,6,10,4
        2025-03-01,Bo,9,,8,6.5
        2025-03-02,Cy,7,7.5,9.5,5""",
    "questions from a form": TURNED.format("Name").replace(
        "Alien,1917,Mean Girls,The Host",
        ",".join(
            f"How would you rate {film}?" for film in ("Alien", "1917", "Mean Girls", "The Host")
        ),
    ),
    "films and television": with_columns("Movie/TV|Movie|Movie|Movie|Movie") + "\nDark,9,9,8,TV",
    "long, in Finnish": long("Katsoja,Elokuva,Arvosana", "{who},{film},{score}"),
    "a mean": with_columns("Verdict|8.17|6.75|9.17|5.17"),
    "a mean in front": with_columns("Ø|8.2|6.8|9.2|5.2", first=True),
    "row numbers": with_columns("Lp|1|2|3|4", first=True),
    "minutes": with_columns("Kesto|117|119|97|99"),
    "series": with_columns("Type|Film|Film|Film|Film") + "\nDark,9,9,8,TV series",
    "books": with_columns("Type|Film|Film|Film|Film") + "\nEmma,9,9,8,Book",
    "-1 for not seen": GRID.replace(",,", ",-1,"),
    "titles as links": GRID.replace("Alien", "[[Alien]]").replace("1917", "[1917](https://a.test)"),
    "long, by an odd name": long("movie,watcher_name,Stars", "{film},{who},{score}"),
    "long, with dates that have words in them": long(
        "Name,Logged,Who,Score", '{film},"March {score:.0f}, 2024 at 9:14 PM",{who},{score}'
    ),
    "long, with the club's mean": long("Member,Film,Score", "{who},{film},{score}")
    + "\nEveryone,Alien,8.17",
}

DOUBTFUL = {
    "a corner that heads the top row": (TURNED.format("Movie"), {"rows": "members"}),
    "a maximum": (with_columns("Max|9|7.5|10|6.5"), {"column:Max": "ignore"}),
    "a name twice": (with_columns("Ada|2|3|1|4"), {"column:E": "ignore"}),
    "percentages": (with_columns("Pisteet|93|88|84|93"), {"column:Pisteet": "ignore"}),
    "a sum": (with_columns("Pts|24.5|13.5|27.5|15.5"), {"column:Pts": "ignore"}),
    "ticks": (with_columns("Pizza|1|0|1|1"), {"column:Pizza": "ignore"}),
    "an unknown critic": (with_columns("Allmovie|8.1|7.9|6.8|7.2"), {"column:Allmovie": "ignore"}),
    "no heading": (with_columns("|8|7|6|7"), {"column:E": "ignore"}),
    "a member who grades": (with_columns("Dov|A|B+|C|B"), {"column:Dov": "ignore"}),
    "a row that is cut up": (GRID + "I, Tonya,4,5,6", {"unread": "skip"}),
    "a critic by name": (with_columns("Roger Ebert|10|8|7|9"), {"column:Roger Ebert": "ignore"}),
    "a critic's row": (TURNED.format("Name") + "Kermode,9,8,7,9", {"row:Kermode": "ignore"}),
    "things counted": (with_columns("Jump scares|7|3|2|6"), {"column:Jump scares": "ignore"}),
    "a row of things counted": (TURNED.format("Name") + "Beers,7,3,2,6", {"row:Beers": "ignore"}),
    "a row of runtimes": (
        TURNED.format("Name") + "Runtime,117,119,97,120",
        {"row:Runtime": "ignore"},
    ),
    "a footer of counts": (GRID + "Films picked,2,1,1", {"row:Films picked": "ignore"}),
    "a second column for each member": (
        with_columns("Ada hype|5|7|6|9", "Bo hype|8|3|6|7"),
        {"column:Ada hype": "ignore", "column:Bo hype": "ignore"},
    ),
    "a form's other question": (
        "Name,Alien,1917,Mean Girls,The Host,How tired are you?\n"
        "Ada,8.5,6,10,4,3\nBo,9,,8,6.5,8\nCy,7,7.5,9.5,5,6",
        {"column:How tired are you?": "ignore"},
    ),
    "two scores": (
        long("Member,Film,Rating,Stars", "{who},{film},{score},3"),
        {"column:Rating": "score"},
    ),
    "two names": (
        long("Member,Reviewer,Film,Rating", "{who},Dov,{film},{score}"),
        {"column:Member": "member"},
    ),
}

MEMBER_TABS = {member: own_list(member) for member in ("Ada", "Bo", "Cy")}
HEADER, *FILMS = GRID.splitlines()

WORKBOOKS = {
    "a tab a year": {
        "2024": "\n".join([HEADER, *FILMS[:2]]),
        "2025": "\n".join([HEADER, *FILMS[2:]]),
    },
    "a tab a round, and all of them": {
        "All time": GRID,
        "Round 1": "\n".join([HEADER, *FILMS[:2]]),
        "Round 2": "\n".join([HEADER, *FILMS[2:]]),
        "Rules": "Be kind",
        "Empty": "",
    },
    "a tab a member": {"Overview": "Movie,Rating\nAlien,8.2\n1917,6.8", **MEMBER_TABS},
    "a tab a member, and the grid": {"Everyone": GRID, **MEMBER_TABS},
    "a tab a member, with criteria": {
        f"{member}'s rankings": own_list(member, "Movie,Plot,Acting,Overall", "{film},3,4,{score}")
        for member in MEMBER_TABS
    },
    "a tab a film": {
        film: "Member,Score\n"
        + "\n".join(f"{who},{s}" for (who, f), s in CLUB.items() if f == film)
        for _, film in CLUB
    },
    "only a tab of statistics": {"Movie stats": GRID, "Rules": "Be kind"},
    "statistics by member": {
        "Films": GRID,
        "People": "Member,Hot takes,Naps\nAda,1,2\nBo,3,0\nCy,2,2",
    },
    "statistics by genre": {"Films": GRID, "Genres": "Genre,Ada,Bo,Cy\nHorror,6.2,7.7,6"},
    "agreement": {"Films": GRID, "Twins": ",Ada,Bo,Cy\nAda,1,0.4,0.9\nBo,0.4,1,0.5\nCy,0.9,0.5,1"},
    "adjusted scores": {"Films": GRID, "Adjusted": GRID.replace(".5", ".2")},
}


@pytest.mark.parametrize("text", PLAIN.values(), ids=PLAIN)
def test_plain_layouts_raise_no_doubt(text):
    contents = read_text(text)
    assert scores(contents) == CLUB
    assert (sorted(names(contents)), contents.scale) == (["Ada", "Bo", "Cy"], 10)
    assert (wished(contents), doubts(contents)) == ([], {})


@pytest.mark.parametrize(("text", "asked"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_doubtful_layouts_are_guessed_and_asked_about(text, asked):
    contents = read_text(text)
    assert (scores(contents), doubts(contents), wished(contents)) == (CLUB, asked, [])


@pytest.mark.parametrize("tabs", WORKBOOKS.values(), ids=WORKBOOKS)
def test_workbooks(tabs):
    contents = read_tabs(tabs)
    assert scores(contents) == CLUB
    assert (sorted(names(contents)), wished(contents)) == (["Ada", "Bo", "Cy"], [])
    assert "rated again" not in reasons(contents)
    assert set(doubts(contents)) <= {"tab:People", "tab:Adjusted"}


@pytest.mark.parametrize(
    "path",
    [path for path in sorted((DATA / "sheets").iterdir()) if path.stem != "letter-grades"],
    ids=lambda path: path.name,
)
def test_every_sample_sheet_holds_the_same_ratings(path):
    with (DATA / "sheets" / "expected.csv").open(encoding="utf-8") as file:
        expected = {(r["member"], r["title"]): float(r["rating"]) for r in csv.DictReader(file)}
    contents = read_file(path)
    assert (scores(contents), contents.scale, contents.personal) == (expected, 10, False)


def test_the_worked_examples():
    horror, wide = (read_file(DATA / f"{name}.csv") for name in ("horror-club", "eleven-reviewers"))
    parts = [read_file(DATA / f"eleven-reviewers-{part}.csv") for part in ("train", "test")]
    assert (len(horror.ratings), horror.scale, len(wide.ratings)) == (16, 5, 69)
    assert scores(wide) == scores(parts[0]) | scores(parts[1])


def test_an_answer_turns_the_table():
    text = ",Kit,Zed\nAlien,4,\nHeat,,5"
    assert doubts(read_text(text)) == {"rows": "films"}
    contents = read_text(text, rows="members")
    assert (scores(contents), doubts(contents)) == ({("Alien", "Kit"): 4, ("Heat", "Zed"): 5}, {})


@pytest.mark.parametrize(
    "known", [Known(films=frozenset(["alien", "heat"])), Known(people=["Kit", "Zed"])]
)
def test_known_films_or_members_show_which_way_round(known):
    contents = read(b",Alien,Heat\nKit,4,\nZed,,5", "club.csv", {}, known)
    assert (scores(contents), doubts(contents)) == ({("Kit", "Alien"): 4, ("Zed", "Heat"): 5}, {})


def test_like_tabs_are_asked_about_once():
    rounds = {
        f"Round {n}": f"Name,{film}ish,{film}er\nKit,4,5\nZed,3,2" for n, film in enumerate("ABCD")
    }
    ticks = {f"Seen {n}": f"Film,Kit,Zed\n{film},1,0\n{film}s,1,1" for n, film in enumerate("EFG")}
    assert len(read_tabs(rounds).doubts) == 1
    contents = read_tabs(rounds | ticks)
    assert [len(doubt.answers[0].choices) for doubt in contents.doubts] == [3]
    assert len(contents.ratings) == 16


@pytest.mark.parametrize(
    ("choices", "members", "ratings"),
    [
        ({"column:bo": "ignore"}, ["Ada", "Cy"], 8),
        ({"column:E": "score"}, ["Ada", "Bo", "Cy", "Ada E"], 15),
        ({"column:IMDb": "score"}, ["Ada", "Bo", "Cy", "IMDb"], 15),
        ({"column:Bo": "mine"}, [""], 3),
        ({"row:Alien": "ignore"}, ["Ada", "Bo", "Cy"], 8),
    ],
)
def test_any_role_can_be_corrected(choices, members, ratings):
    contents = read_text(with_columns("Ada|2|3|1|4", "IMDb|8|8|7|7"), **choices)
    assert (names(contents), len(contents.ratings)) == (members, ratings)


def test_an_answer_brings_a_tab_in():
    contents = read_tabs(WORKBOOKS["adjusted scores"], **{"tab:adjusted": "ratings"})
    assert scores(contents)["Ada", "Alien"] == 8.2


@pytest.mark.parametrize("name", ["Max", "Min", "Mark", "Dev", "Toby", "Frank", "May", "User 7"])
def test_names_that_look_like_headings_are_members(name):
    assert names(read_text(GRID.replace("Cy", name))) == ["Ada", "Bo", name]


def test_tabs_whose_names_hide_other_words_are_members():
    tabs = dict(zip(("Tobias", "Frank", "May"), MEMBER_TABS.values(), strict=True))
    assert names(read_tabs(tabs)) == list(tabs)


@pytest.mark.parametrize(
    "title", ["Total Recall", "Max", "Average Joe", "The Score", "300", "9", "X"]
)
def test_titles_that_look_like_footers_are_films(title):
    assert scores(read_text(f"{GRID}{title},7,6,8"))["Cy", title] == 8


def test_a_member_who_is_always_halfway_is_asked_about():
    text = "Film,Ada,Bo,Eve\nAlien,4,2,3\nHeat,5,3,4\nJaws,1,3,2"
    assert doubts(read_text(text)) == {"column:Eve": "ignore"}
    assert names(read_text(text, **{"column:Eve": "score"})) == ["Ada", "Bo", "Eve"]


def test_a_member_without_scores():
    assert names(read_text(with_columns("Theresa||-||", "Notes||||"))) == [
        "Ada",
        "Bo",
        "Cy",
        "Theresa",
    ]
    assert names(read_text("member,title,rating\nAda,Alien,4\nTheresa,,")) == ["Ada", "Theresa"]


def test_members_who_go_by_numbers():
    expected = {("1", "Alien"): 4, ("2", "Alien"): 5, ("1", "Heat"): 3}
    assert scores(read_text("userId,title,rating\n1,Alien,4\n2,Alien,5\n1,Heat,3")) == expected
    assert scores(read_text("Film,1,2\nAlien,4,5\nHeat,3,")) == expected


@pytest.mark.parametrize(
    "tabs", [{"Films": own_list("Ada")}, {"January": own_list("Ada"), "March": "Movie,Rating"}]
)
def test_a_list_that_names_nobody_is_a_persons_own(tabs):
    contents = read_tabs(tabs)
    assert (contents.personal, names(contents), len(contents.ratings)) == (True, [""], 4)


def test_a_tab_of_suggestions_becomes_the_watchlist():
    contents = read_tabs({"Seen": GRID, "To watch": "Title,Suggested by\nHeat,Bo\nAlien,Cy"})
    assert (wished(contents), contents.watchlist[0][1:]) == (["Heat"], (1, True))


def test_of_two_columns_for_each_member_one_is_chosen():
    text = "Film,Ada pre,Ada post,Bo pre,Bo post\nAlien,7,9,6,8\nHeat,8,7,5,10"
    before, _ = read_text(text).doubts
    contents = read_text(text, **before.answers[0].choices)
    assert (names(contents), doubts(contents)) == (["Ada", "Bo"], {})
    assert list(scores(contents).values()) == [9, 8, 7, 10]


def test_members_may_share_a_first_name_or_a_surname():
    for header in ("Tom B,Tom K,Ada", "Ada Lee,Bo Lee,Cy Lee"):
        contents = read_text(GRID.replace("Ada,Bo,Cy", header))
        assert (names(contents), doubts(contents)) == (header.split(","), {})


def test_rankings_are_asked_about():
    assert doubts(read_text("Film,Ada,Bo\nAlien,2,3\nHeat,1,2\nJaws,4,1\nUp,3,4")) == {
        "tab": "ignore"
    }


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Title,Rate\nAlien,8.1\nHeat,7.6", {"column:Rate": "mine"}),
        ("Title,Mood,Rating\nUp,Cosy,8\nUp,Tense,9\nHeat,Tense,7", {"column:Mood": "member"}),
        ("Title,10 Point Scale\nAlien,4\nHeat,3", {}),
        ("Title,Horror,Crime,Rating\nAlien,1,0,8\nHeat,0,1,7", {}),
    ],
)
def test_whose_scores_a_list_holds(text, asked):
    contents = read_text(text)
    assert (bool(contents.ratings), doubts(contents)) == (True, asked)


def test_a_long_sheet_without_a_header_is_brought_in_by_answers():
    text = long("", "{who},{film},35,{score}")
    contents = read_text(text, header="none")
    assert [answer.label for answer in contents.doubts[0].answers] == ["C", "D"]
    assert scores(read_text(text, header="none", **{"column:D": "score"})) == CLUB


def test_rounds_headed_by_pickers_over_titles():
    def round_of(first, second):
        return f",Week 1 - Bo,Week 2 - Ada,Avg\n,{first},{second},\nAda,4,3.5,3.75\nBo,5,2.5,3.75"

    contents = read_tabs({"Round 1": round_of("Alien", "Heat"), "Round 2": round_of("Up", "Her")})
    assert (len(contents.ratings), doubts(contents)) == (8, {})
    assert [night.picker for night in contents.nights] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("tabs", "odd"),
    [
        ({"Podium": own_list("Ada") + "\nUp,7" * 9, "Films": GRID}, "Podium"),
        ({**MEMBER_TABS, "Hall of Fame": own_list("Cy")}, "Hall of Fame"),
        ({"Voting": "Film,Ada,Bo\nUp,7,8\nHer,9,6", "Films": GRID}, "Voting"),
        ({"Expectations": GRID.replace(".5", "") + "Up,7,8,9", "Films": GRID}, "Expectations"),
    ],
)
def test_it_is_the_odd_tab_that_is_asked_about(tabs, odd):
    contents = read_tabs(tabs)
    assert (scores(contents), doubts(contents)) == (CLUB, {f"tab:{odd}": "ignore"})


def test_a_row_that_is_a_mean_by_chance_does_not_hide_the_real_one():
    text = "Film,Ada,Bo\nAlien,8,9\nHeat,6,5\nOndine,7,7\nJaws,2,4\nŚrednia,5.75,6.25"
    assert ("Ada", "Średnia") not in scores(read_text(text))


def test_ids_across_the_top_are_asked_about():
    text = "Member,m1,m2,m3,m4,m5\nAda,4,4,3,5,2\nBo,3,5,5,1,2"
    assert doubts(read_text(text)) == {"tab": "ignore"}
