"""A club's sheet is a list of nights."""

from tests.bot.commands.data.uploads import diary

HEAD = "Date,Film,Picked by,Ada,Bo\n"
FIRST = HEAD + "2025-03-01,RoboCop,Ada,4,2\n,Alien,,5,3\n"


async def link(server, *names):
    for name in names:
        await server.boss("admin link", name=name, account=server[name].actor)


async def test_every_film_is_a_night_and_two_dates_are_two_nights(server, nights, ratings):
    await server.boss.upload(FIRST + "2026-06-01,RoboCop,Bo,3,\n")
    assert nights() == [
        ("Alien", None, None, {"Ada": 5, "Bo": 3}),
        ("RoboCop", "2025-03-01", "Ada", {"Ada": 4, "Bo": 2}),
        ("RoboCop", "2026-06-01", "Bo", {"Ada": 3}),
    ]
    assert ratings()["Ada", "RoboCop"] == 3


async def test_next_months_sheet_brings_only_what_is_new(server, nights, ratings, history):
    await server.boss.upload(FIRST)
    later = FIRST.replace(",Alien,", "2025-04-01,Alien,Bo") + "2026-06-01,RoboCop,Bo,3,1\n"
    preview = await server.boss.preview(later)
    assert "Adds 2 ratings and 1 night." in preview
    assert "Notes the date or picker of 1 night." in preview
    imported = await server.boss.press(preview, "Import")
    assert [night[:3] for night in nights()] == [
        ("Alien", "2025-04-01", "Bo"),
        ("RoboCop", "2025-03-01", "Ada"),
        ("RoboCop", "2026-06-01", "Bo"),
    ]
    assert history("Ada", "Alien") == [(5, "2025-04-01", "")]
    assert ratings()["Bo", "RoboCop"] == 1
    assert "Import" not in (await server.boss.preview(later)).buttons
    await server.boss.press(imported, "Undo")
    assert [night[:3] for night in nights()] == [
        ("Alien", None, None),
        ("RoboCop", "2025-03-01", "Ada"),
    ]


async def test_a_corrected_date_is_no_second_night(server):
    await server.boss.upload(FIRST)
    assert "Import" not in (await server.boss.preview(FIRST.replace("2025-03", "2024-03"))).buttons


async def test_a_night_that_the_bot_ran_is_joined(server, nights):
    await server.boss.upload(FIRST)
    await link(server, "Ada")
    night = await server["Ada"]("night", "Heat")
    await server["Ada"]("rate", "Heat 4")
    await server["Ada"].press(night, "Reveal")
    later = FIRST + "2026-12-31,Heat,Bo,3,5\n"
    await server.boss.upload(later)
    assert nights()[1] == ("Heat", "2027-01-01", "Bo", {"Ada": 4, "Bo": 5})
    preview = await server.boss.press(await server.boss.preview(later), "Replace the scores here")
    await server.boss.press(preview, "Import")
    assert nights()[1][3] == {"Ada": 3, "Bo": 5}
    assert len(nights()) == 3


async def test_a_score_given_another_way_is_not_doubled(server, nights, history):
    await server.boss.upload(FIRST)
    await link(server, "Ada", "Bo")
    await server["Ada"]("rate", "Heat 4")
    await server["Bo"].upload(diary(("Heat", "", 5, "2026-12-31", "Loud")), "reviews.csv")
    imported = await server.boss.upload(FIRST + "2026-12-30,Heat,,4,5\n")
    assert nights()[1] == ("Heat", "2026-12-30", None, {"Ada": 4, "Bo": 5})
    assert history("Ada", "Heat") == [(4, "2026-12-30", "")]
    assert history("Bo", "Heat") == [(5, "2026-12-30", "Loud")]
    await server.boss.press(imported, "Undo")
    assert history("Ada", "Heat") == [(4, "2027-01-01", "")]
    assert history("Bo", "Heat") == [(5, "2026-12-31", "Loud")]


async def test_a_nights_score_does_not_displace_a_rating_given_here(server, nights, ratings):
    await server.boss.upload(FIRST)
    await link(server, "Ada")
    await server["Ada"]("rate", "Heat 1")
    await server.boss.upload(FIRST + "2027-01-01,Heat,,4,5\n")
    assert nights()[1][3] == {"Ada": 4, "Bo": 5}
    assert ratings()["Ada", "Heat"] == 1


async def test_only_an_open_nights_own_scores_are_sealed(server, nights, ratings):
    night = await server.boss("night", "RoboCop")
    preview = await server.boss.preview(FIRST + "2027-01-01,RoboCop,Bo,3,1\n")
    assert "Seals 2 scores" in preview
    await server.boss.press(preview, "Import")
    assert ratings()["Ada", "RoboCop"] == 4
    await server.boss.press(server.current(night), "Reveal")
    assert [night[3] for night in nights()[1:]] == [{"Ada": 4, "Bo": 2}, {"Ada": 3, "Bo": 1}]
    assert ratings()["Ada", "RoboCop"] == 3


async def test_two_spellings_of_a_film_are_one_night(server, nights, add_catalog):
    add_catalog()
    sheet = "Member,Film,Rating\nAda,Sinners,4\nBo,Sinners (2025),5\nAda,Alien,3\nBo,Alien,3\n"
    await server.boss.upload(sheet)
    assert nights()[1:] == [("Sinners", None, None, {"Ada": 4, "Bo": 5})]
    assert "Import" not in (await server.boss.preview(sheet)).buttons


async def test_links_renames_and_merges_do_not_make_a_sheet_new(server):
    sheet = "Film,Ada,Bo,Bob\nHeat,4,2,3\nHeet,5,,1\nAlien,1,2,2\n"
    await server.boss.upload(sheet)
    await server.boss("admin rename-film", film="Alien", title="Aliens (1986)")
    merging = await server.boss("admin merge-films", film="Heet", into="Heat")
    await server.boss.press(merging, "Merge")
    await link(server, "Bo")
    asked = await server.boss("admin link", name="Bob", account=server["Bo"].actor)
    await server.boss.press(asked, next(label for label in asked.buttons if "account" in label))
    assert "Import" not in (await server.boss.preview(sheet)).buttons


async def test_a_merge_after_the_preview_is_followed(server, nights):
    await server.boss.upload("Film,Ada,Bo\nHeat,4,\nHeet,,1\nAlien,3,3\n")
    preview = await server.boss.preview("Film,Ada,Bo,Cy\nHeet,,1,2\nAlien,3,3,4\n")
    merging = await server.boss("admin merge-films", film="Heet", into="Heat")
    if "Merge" in merging.buttons:
        await server.boss.press(merging, "Merge")
    await server.boss.press(preview, "Import")
    assert [night[0] for night in nights() if "Cy" in night[3]] == ["Alien", "Heat"]
