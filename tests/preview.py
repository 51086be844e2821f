"""Screenshots of replies as a member sees them, on a phone and on a desktop.

    uv run --group preview python -m tests.preview OUT "/rate Sinners 5" ">Undo" "/biases"

A step is a typed command, `>LABEL` to press something on the last reply, or `@NAME` to become
someone else. It needs Chromium on the PATH, or Playwright's own.
"""

import argparse
import asyncio
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from playwright.async_api import async_playwright

from bot.chat.client import Matinee
from bot.console import demo
from bot.console.parsing import parse
from core import files
from core.catalog import Catalog
from core.club.club import Clubs
from core.store.folder import DataFolder
from tests.harness import DATA, Server

WIDTHS = {"phone": 390, "desktop": 900}
_HEIGHT = 2400
# On a narrow page the preview puts a thumbnail under its text, where Discord keeps it beside.
_BESIDE = "all => all.forEach(each => each.style.gridTemplateColumns = 'minmax(0, 1fr) auto')"


@asynccontextmanager
async def club_server(sheet=DATA / "horror-club.csv", catalog=None):
    """The harness's `Server`, on which the sheet's members have accounts and their ratings."""
    with TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch))
        async with (
            Clubs(folder, Catalog(catalog or folder.catalog)) as clubs,
            simcord.run(Matinee(clubs, shard_count=1)) as env,
        ):
            server, contents = Server(env), files.read(sheet.read_bytes(), sheet.name)
            contents.members[:] = [
                row._replace(account=server[row.name or "me"].actor.id) for row in contents.members
            ]
            await demo.fill(await clubs.club(server.guild.id), contents)
            yield server


async def screenshot(person, seen, stem):
    """Save STEM-phone.png and STEM-desktop.png of a reply, and give their paths."""
    server, paths = person.server, []
    async with (
        server.env.preview(server.channel, viewers=[person.actor]) as preview,
        async_playwright() as playwright,
    ):
        await preview.show(seen.raw)
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, width in WIDTHS.items():
            page = await browser.new_page(viewport={"width": width, "height": _HEIGHT})
            await page.goto(preview.url)
            await page.wait_for_function("() => window.simcordPreview?.ready")
            await page.locator(".component-section").evaluate_all(_BESIDE)
            paths.append(Path(f"{stem}-{name}.png"))
            await page.locator(".message-surface").first.screenshot(path=paths[-1])
        await browser.close()
    return paths


async def play(steps, out, sheet, catalog):
    async with club_server(sheet, catalog) as server:
        person, seen = server.boss, None
        for number, step in enumerate(steps, 1):
            if step.startswith("@"):
                person = server[step[1:]]
                continue
            seen = await (person.press(seen, step[1:]) if step[0] == ">" else _type(person, step))
            print(step, *await screenshot(person, seen, out / f"{number:02}"))


async def _type(person, line):
    command, options = parse(line)
    readers = {int: int, float: float, bool: lambda text: text == "1"}
    values = {
        name: readers.get(command.parameters[name].kind, str)(text)
        for name, text in options.items()
    }
    return await person(command.name, **values)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the pictures")
    parser.add_argument("steps", nargs="+")
    parser.add_argument("--sheet", type=Path, default=DATA / "horror-club.csv")
    parser.add_argument("--catalog", type=Path, help="a catalog.db")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    asyncio.run(play(given.steps, given.out, given.sheet, given.catalog))


if __name__ == "__main__":
    main()
