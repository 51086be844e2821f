"""`matinee recommend`, and pickers in `matinee predict`."""

import pytest

from tests.bot.cli.test_cli import HORROR, matinee

__all__ = ["matinee"]

NAMES = ["Ada", "Bo", "Cy"]


def test_each_member_gets_ten_unseen_films_with_reasons(matinee, add_catalog):
    add_catalog()
    rows = matinee("recommend", HORROR).rows
    assert list(rows[0]) == ["member", "title", "year", "imdb_id", "guess", "reason"]
    jamies = [row for row in rows if row["member"] == "Jamie"]
    assert len(jamies) == 10
    assert "The Substance" not in [row["title"] for row in jamies]
    assert all(
        r["reason"] and r["imdb_id"].startswith("tt") and 0 < float(r["guess"]) < 5 for r in rows
    )
    assert matinee("recommend", HORROR, "--member", "jamie", "--top", 3).rows == jamies[:3]


def test_an_unknown_member_and_a_missing_catalogue_are_named(matinee):
    assert "no member called “Zed”" in matinee("recommend", HORROR, "--member", "Zed").failure
    ran = matinee("recommend", HORROR, "--member", "Jamie")
    assert "no catalogue" in ran.err
    assert len(ran.rows) == 4


@pytest.fixture
def sheet(tmp_path):
    """Everyone gives their own pick 9 and the others about 5. Ada has yet to rate her last."""
    rows = [
        f"{name},Film {chr(65 + film)},{9 if film % 3 == place else 5 + film % 2},{NAMES[film % 3]}"
        for film in range(25)
        for place, name in enumerate(NAMES)
        if (film, name) != (24, "Ada")
    ]
    path = tmp_path / "club.csv"
    path.write_text("\n".join(["member,title,rating,picker", *rows]))
    return path


def test_predict_knows_the_picker_from_either_file(matinee, sheet, tmp_path):
    [missing] = matinee("predict", sheet).rows
    assert float(missing["guess"]) > 7.5
    (tmp_path / "pairs.csv").write_text(
        "member,title,picker\nAda,New,ada\nAda,New,Bo\nAda,Film Y,\n"
    )
    own, other, recorded = matinee("predict", sheet, "--pairs", "pairs.csv").rows
    assert float(own["guess"]) > float(other["guess"]) + 2
    assert recorded == missing


def test_an_empty_file_of_pairs_is_refused(matinee, tmp_path):
    (tmp_path / "pairs.csv").write_text("")
    refused = matinee("predict", HORROR, "--pairs", "pairs.csv")
    assert "pairs.csv is empty" in str(refused.failure)
