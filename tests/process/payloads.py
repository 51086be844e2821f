"""Discord's JSON objects, with the fields that discord.py needs."""

import discord

APPLICATION = 4242
_TIME = "2027-01-01T12:00:00+00:00"
_MAY_POST = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
_CHANNELS, _ROLES = 15, 10  # of each server, so that the client's cache has a real weight


def user(account):
    return {
        "id": str(account),
        "username": f"user{account}",
        "global_name": name_of(account),
        "discriminator": "0",
        "avatar": None,
    }


def name_of(account):
    return f"Member {account}"


def bot_user():
    return user(APPLICATION) | {"username": "Matinee", "global_name": None, "bot": True}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Matinee",
        "description": "",
        "icon": None,
        "flags": 0,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def member(account):
    """Everyone has Manage Server."""
    rights = str(discord.Permissions(manage_guild=True).value)
    return {
        "user": user(account),
        "roles": [],
        "flags": 0,
        "joined_at": _TIME,
        "permissions": rights,
    }


def channel(server, place=0):
    id = str(server + 1 + place)
    return {"id": id, "type": 0, "name": f"channel-{place}", "position": place}


def guild(server):
    return {
        "id": str(server),
        "name": f"Club {server}",
        "unavailable": False,
        "channels": [channel(server, place) for place in range(_CHANNELS)],
        "roles": [{"id": str(server + place), "name": f"role-{place}"} for place in range(_ROLES)],
    }


def message(id, sent):
    return {
        "id": str(id),
        "type": 0,
        "channel_id": "1",
        "author": bot_user(),
        "timestamp": _TIME,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds", []),
        "components": sent.get("components", []),
        "flags": sent.get("flags", 0),
    }


def interaction(id, kind, server, account, data):
    return {
        "id": str(id),
        "token": str(id),
        "type": kind.value,
        "data": data,
        "version": 1,
        "application_id": str(APPLICATION),
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(server),
        "channel": channel(server),
        "member": member(account),
        "app_permissions": str(_MAY_POST.value),
    }


def command(name, options):
    group, _, name = name.rpartition(" ")
    if group:
        name, options = group, [{"name": name, "type": 1, "options": options}]
    return {"id": "1", "type": 1, "name": name, "options": options}


def option(name, value):
    return {"name": name, "type": {str: 3, int: 4, float: 10}[type(value)], "value": value}
