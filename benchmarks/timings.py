"""Times, by what was asked and by the kind of answer."""

from collections import Counter, defaultdict

import numpy as np
from discord import ComponentType

HEADS = f"{'count':>7}{'median':>9}{'p95':>9}{'worst':>9} ms"


def spread(seconds):
    """The count, median, 95th percentile and worst, under `HEADS`."""
    figures = np.percentile(seconds, [50, 95, 100]) if len(seconds) else []
    return f"{len(seconds):7}" + "".join(f"{1000 * figure:9.1f}" for figure in figures)


class Timings:
    def __init__(self):
        self.seconds, self.kinds, self.refusals = defaultdict(list), {}, Counter()

    async def add(self, label, exchange):
        await exchange
        self.seconds[label].append(exchange.final)
        self.kinds.setdefault(label, _kind(exchange))
        if "went wrong" in exchange.text:
            self.refusals[label] += 1
        return exchange

    def report(self, title):
        """Slowest first, and then all of each kind together."""
        print(f"\n{title}\n{'':62}{HEADS}")
        by_kind = defaultdict(list)
        for label in sorted(
            self.seconds, key=lambda label: -np.percentile(self.seconds[label], 95)
        ):
            kind = self.kinds.get(label, "")
            by_kind[kind] += self.seconds[label]
            print(f"{label[:48]:49}{kind:13}{spread(self.seconds[label])}")
        for kind in filter(None, by_kind):
            print(f"{'All together':49}{kind:13}{spread(by_kind[kind])}")
        for label, number in self.refusals.items():
            print(f"  {number} × {label} went wrong")


def _kind(exchange):
    """A card with one small poster counts as text, and one with more to draw as a picture."""
    if "choices" in exchange.answer:
        return "autocomplete"
    kinds = [part["type"] for part in exchange._parts]
    if ComponentType.file.value in kinds:
        return "file"
    return "picture" if ComponentType.media_gallery.value in kinds or exchange.files[1:] else "text"
