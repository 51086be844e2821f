"""A server of made-up people, talking to the real bot through simcord."""

import csv
from pathlib import Path

import discord

DATA = Path(__file__).with_name("data")
NEW_YEAR = 1_798_804_800  # 2027-01-01, noon


class Clock:
    def __init__(self):
        self.now = NEW_YEAR

    def __call__(self):
        return self.now

    def pass_days(self, days):
        self.now += days * 86_400


class Seen:
    """A message as a member sees it."""

    def __init__(self, message, result=None):
        self.result, self.raw = result, message
        self.message = getattr(message, "message", message)
        self.private = self.message.flags.ephemeral
        self.embed = next(iter(self.message.embeds), discord.Embed())
        parts = self.embed.title, self.embed.description, self.embed.footer.text
        self.markdown = "\n".join(filter(None, parts))
        self.text = " ".join(self.markdown.replace("\\", "").replace("**", "").split())
        items = [item for row in self.message.components for item in row.children]
        self.buttons = {i.label: i.custom_id for i in items if isinstance(i, discord.Button)}
        menus = [item for item in items if isinstance(item, discord.SelectMenu)]
        self.choices = {o.label: (menu.custom_id, o.value) for menu in menus for o in menu.options}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text!r} {[*self.buttons, *self.choices]}"

    async def file(self, name):
        return await next(a for a in self.message.attachments if a.filename == name).read()


class Person:
    def __init__(self, server, actor):
        self.server, self.actor = server, actor

    async def __call__(self, command, first=None, /, **options):
        """`await jamie("rate", "Sinners 5")`: as in Discord, bare text is the first option."""
        from bot.framework.command import COMMANDS

        if first is not None:
            options[COMMANDS[command].typed[0].name] = first
        return _answer(await self.actor.slash(self.server.channel, command, **options))

    async def press(self, seen, label):
        if label in seen.buttons:
            result = await self.actor.click(seen.raw, custom_id=seen.buttons[label])
        else:
            [(menu, value)] = [ids for text, ids in seen.choices.items() if label in text]
            result = await self.actor.select(seen.raw, [value], custom_id=menu)
        return result if result.modal else _answer(result)

    async def fill_in(self, form, text):
        return _answer(await self.actor.submit_modal(form, {"answer": text}))

    async def suggestions(self, command, option, text):
        choices = await self.actor.autocomplete(self.server.channel, command, option, text)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and 0 < len(c["value"]) <= 100 for c in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def preview(self, content, name="sheet.csv", **options):
        if isinstance(content, Path):
            content, name = content.read_bytes(), content.name
        data = content.encode() if isinstance(content, str) else content
        return await self("import", (name, data), **options)

    async def upload(self, content, name="sheet.csv"):
        return await self.press(await self.preview(content, name), "Import")

    async def rate(self, **scores):
        for title, score in scores.items():
            assert "gave it" in await self("rate", f"{title} (as typed)", rating=str(score))


class Server:
    """People come into being as they are named. `boss` has Manage Server."""

    def __init__(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("films")
        role = self.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
        self.boss = Person(self, self.guild.add_member(env.create_user("Boss"), roles=[role]))
        self._people = {}

    def __getitem__(self, name):
        if name not in self._people:
            self._people[name] = self.admit(self.env.create_user(name))
        return self._people[name]

    def admit(self, user):
        return Person(self, self.guild.add_member(user))

    def current(self, seen):
        """The message as it stands now."""
        return next(Seen(m) for m in self.channel.history() if m.id == seen.message.id)

    async def rate_like_the_horror_club(self):
        with (DATA / "horror-club.csv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file):
                await self[row["name"]]("rate", f"{row['title']} {row['rating']}")


def _answer(result):
    assert result.acknowledged
    return Seen(result.followups[-1] if result.followups else result.response, result)
