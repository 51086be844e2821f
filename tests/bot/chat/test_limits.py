"""Whatever a card holds, its message is one that Discord takes."""

import asyncio
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from simcord.components import validate_components

from bot.cards import card as parts
from bot.cards.layout import turn_to
from bot.charts import Cover
from bot.chat import fitting, render
from bot.chat.markdown import Writer
from tests.harness import assert_within_limits

CALL = parts.Call("help", {})
COMPONENTS_V2 = 1 << 15


def repeated(strategy, *counts):
    return st.builds(lambda one, count: [one] * count, strategy, st.sampled_from(counts))


texts = repeated(st.text("a *|`\n#>😀א[", max_size=5), 1, 30, 1500).map("".join)
urls = st.sampled_from(["https://a.example/" + "x" * 400, "http://a.example", ""])
covers = st.none() | texts.map(Cover)
buttons = st.builds(lambda label, note: parts.Button(label, CALL, note=note), texts, texts)
links = st.builds(parts.Link, texts, urls)
lines = st.one_of(
    texts,
    st.builds(parts.Strong, texts),
    st.builds(parts.Small, texts),
    st.builds(parts.Quote, texts, texts, st.booleans()),
    repeated(texts | links, 1, 60).map(lambda each: parts.Line(*each)),
)
entries = st.builds(parts.Entry, texts, repeated(lines, 0, 2), covers, st.none() | buttons, urls)
blocks = st.one_of(
    lines,
    st.just(parts.Divider()),
    st.just(parts.Picture(Cover("Heat"))),
    repeated(st.tuples(texts, texts), 1, 20).map(parts.Table),
    repeated(st.tuples(texts, texts), 1, 20).map(parts.Listing),
    st.builds(parts.Entries, repeated(entries, 1, 30), st.sampled_from([5, 25]), st.none()),
)
menus = st.builds(parts.Menu, texts, repeated(buttons, 1, 30)) | st.builds(
    parts.Checklist, buttons, st.just([parts.Tick("", str(n)) for n in range(30)])
)
cards = st.builds(
    parts.Card,
    title=texts,
    subtitle=texts,
    footer=texts,
    link=urls,
    blocks=st.lists(blocks, max_size=5) | repeated(blocks, 12),
    thumbnail=covers,
    chart=covers,
    files=repeated(st.builds(parts.File, texts, st.just(b"")), 0, 0, 1, 12),
    buttons=st.lists(repeated(buttons | links, 1, 7, 45), max_size=3),
    menus=repeated(menus, 0, 1, 7),
    again=st.none() | st.just(CALL),
)


@settings(suppress_health_check=list(HealthCheck))
@given(cards)
def test_any_card_fits(card):
    async def send():
        fitted = fitting.fit(turn_to(card, 0))
        ids = [str(n) for n in range(len(fitted.pressables()))]
        return render.message(fitted, ids, [b""] * len(render.charts(fitted)))

    sending = asyncio.run(send())
    components = sending["view"].to_components()
    assert_within_limits(components, [file.filename for file in sending["files"]])
    validate_components(components, flags=COMPONENTS_V2)


@given(texts, st.integers(2, 200))
def test_no_cut_or_markup_opens_a_spoiler(text, longest):
    for line in Writer(longest).block(parts.Quote(text, spoiler=True)).splitlines():
        assert re.fullmatch(r"> (\|\|(\\.|[^|\\])+\|\|)?", line)
