"""How people corrected the reading of the files that they imported."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.store.sql import Queries, listed


class CorrectedFile(NamedTuple):
    id: int
    account: int | None  # none for a club's sheet
    kind: str
    titles: list[str]
    choices: dict[str, str]


class Corrections(Queries):
    async def files(self, account: int | None) -> list[CorrectedFile]:
        """The club's and the account's own, newest first."""
        rows = await self.sql.rows(
            """SELECT id, account, kind, titles,
                (SELECT json_group_object(what, how) FROM correction WHERE file = corrected_file.id)
            FROM corrected_file WHERE server = :server AND (account IS NULL OR account = :account)
            ORDER BY id DESC""",
            account=account,
        )
        return [
            CorrectedFile(id, owner, kind, json.loads(titles), json.loads(choices))
            for id, owner, kind, titles, choices in rows
        ]

    async def add(self, file: CorrectedFile, members: Mapping[str, int | None]) -> None:
        """`members` has whoever each choice names."""
        id = await self.sql.value(
            """INSERT INTO corrected_file (server, account, kind, titles)
            VALUES (:server, :account, :kind, :titles) RETURNING id""",
            account=file.account,
            kind=file.kind,
            titles=listed(file.titles),
        )
        await self.sql.run_each(
            """INSERT INTO correction (server, file, member, what, how)
            VALUES (:server, :file, :member, :what, :how)""",
            (
                {"file": id, "member": members[what], "what": what, "how": how}
                for what, how in file.choices.items()
            ),
        )

    async def remove(self, files: Sequence[CorrectedFile]) -> None:
        await self.sql.run(
            "DELETE FROM corrected_file WHERE id IN (SELECT value FROM json_each(:ids))",
            ids=listed(file.id for file in files),
        )
