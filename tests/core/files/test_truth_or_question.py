"""Club sheets with their quirks mixed give the truth, or a question that leads to it."""

import io
import zipfile
from statistics import fmean

from hypothesis import event, given, settings
from hypothesis import strategies as st

from core.domain.titles import title_key
from core.files import Known, csv_text
from core.files.reader.files import _read
from tests.core.files.samples import scores

NAMES = ["Ada", "Bo", "Max", "Carol", "Zoë", "Νίκος", "Kit", "Wombat", "LB", "Big Dave", "Mo 2"]
FILMS = ["Alien", "Heat", "1917", "Paul", "Split", "The Host", "Mean Girls", "I, Tonya", "Jaws"]
FILMS += ["Total Recall", "Her", "Amélie", "Paths of Glory", "Up", "Scary Movie", "Rocky"]
CATALOGUE = Known(frozenset(map(title_key, [*FILMS, "Carol", "Max"])))
GAPS = ["", "", "-", "N/A", "absent", "0"]


def made_up_club(random):
    """The truth, and a ZIP of the tabs that hold it."""
    scale, gap = random.choice([5, 10, 100]), random.choice(GAPS)
    names = random.sample(NAMES, random.randint(3, 6))
    films = random.sample(FILMS, random.randint(8, 12))
    steps = [scale * step / 10 for step in range(1 if gap == "0" else 0, 11)]
    truth = {(n, f): random.choice(steps) for n in names for f in films if random.random() < 0.8}
    truth[names[0], films[0]] = scale

    layout = random.choice([wide, turned, long])
    half = len(films) // 2
    rounds = random.choice([[films], [films[:half], films[half:]]])
    tabs = {
        f"Round {number}": layout(random, names, some, truth, gap)
        for number, some in enumerate(rounds, 1)
    }
    if random.random() < 0.2:
        ticks = ([film, *(random.choice("01") for _ in names)] for film in films)
        tabs["Master"] = [["Title", *names], *ticks]
    if random.random() < 0.2:
        tabs["People"] = [
            ["Name", "Naps", "Snacks"],
            *([n, random.randint(0, 5), 2] for n in names),
        ]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, rows in tabs.items():
            banner = [["Our film club"], []] if random.random() < 0.3 else []
            archive.writestr(f"{name}.csv", csv_text(banner + rows))
    return truth, scale, data.getvalue()


def grid(random, corner, down, across, score, gap):
    """Scores, and now and then a numbering, an average or a count along either side."""

    def given_in(cells):
        return [cell for cell in cells if cell is not None]

    lines = [[score(row, column) for column in across] for row in down]
    extras = {
        random.choice(["Average", "Ø", "Club score"]): lambda own: round(fmean(own or [0]), 2),
        random.choice(["Count", "# rated", "Anzahl"]): len,
    }
    extras = {name: sum_up for name, sum_up in extras.items() if random.random() < 0.4}
    rows = [[corner, *across, *extras]]
    for name, line in zip(down, lines, strict=True):
        shown = [gap if cell is None else cell for cell in line]
        rows.append([name, *shown, *(sum_up(given_in(line)) for sum_up in extras.values())])
    if random.random() < 0.3:
        heading = random.choice(["ID", "#", "", "Lp"])
        rows = [[number or heading, *row] for number, row in enumerate(rows)]
    elif random.random() < 0.4:
        means = (round(fmean(given_in(line) or [0]), 2) for line in zip(*lines, strict=True))
        rows.append([random.choice(["Average", "Średnia", ""]), *means])
    return rows


def wide(random, names, films, truth, gap):
    corner = random.choice(["Film", "Movie title", "", "Name", "Elokuva"])
    rows = grid(random, corner, films, names, lambda film, name: truth.get((name, film)), gap)
    if random.random() < 0.3:
        for at, row in enumerate(rows[: len(films) + 1]):
            row += [random.randint(50, 90) / 10, random.choice(names)] if at else ["IMDb", "Pick"]
    return rows


def turned(random, names, films, truth, gap):
    corner = random.choice(["Member", "", "Name", "Kuka"])
    return grid(random, corner, names, films, lambda name, film: truth.get((name, film)), gap)


def long(random, names, films, truth, gap):
    header = random.choice(
        [["Member", "Title", "Rating"], ["Name", "Movie", "Score"], ["Kuka", "Elokuva", "Arvosana"]]
    )
    rows = [[name, film, truth.get((name, film), gap)] for film in films for name in names]
    if random.random() < 0.3:
        rows += [["Rotten Tomatoes", film, 4.15] for film in films]
    order = random.sample(range(3), 3)
    return [[row[at] for at in order] for row in [header, *rows]]


def answers_reach(truth, data, known, choices, depth=6):
    contents = _read(data, "club.zip", choices, known)
    if not contents.doubts:
        return scores(contents) == truth and not contents.problem
    return depth > 0 and any(
        answers_reach(truth, data, known, choices | answer.choices, depth - 1)
        for answer in contents.doubts[0].answers
    )


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=True), st.booleans())
def test_the_truth_or_a_question(random, has_catalogue):
    truth, scale, data = made_up_club(random)
    known = CATALOGUE if has_catalogue else Known()
    contents = _read(data, "club.zip", {}, known)
    event("asked" if contents.doubts else "read")
    if contents.doubts:
        assert answers_reach(truth, data, known, {})
    else:
        assert (scores(contents), contents.scale, contents.problem) == (truth, scale, "")
