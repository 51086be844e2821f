"""The data folder that the first release left, and what that release showed of it."""

import json
import re
import sqlite3
from contextlib import closing

from tests.harness import DATA

RELEASED = DATA / "released"
FACTS = json.loads((RELEASED / "version-1.json").read_text("utf-8"))
MAIN, OTHER = FACTS["servers"]["main"], FACTS["servers"]["other"]
ACCOUNTS = FACTS["accounts"]


def write_database(path, renumbered=None):
    """`renumbered` has other numbers for some of Discord's ids."""
    script = (RELEASED / "version-1.sql").read_text("utf-8")
    if renumbered:
        script = re.sub(r"\d{19}", lambda id: str(renumbered.get(int(id[0]), id[0])), script)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path
