"""Everything that is stored about one server, by topic."""

from core.domain.records import NEW, ServerSettings
from core.domain.scores import DEFAULT_SCALE
from core.store.answers import Answers
from core.store.attendance import Attendance
from core.store.ballots import Ballots
from core.store.belongings import Belongings
from core.store.corrections import Corrections
from core.store.erasure import Erasure
from core.store.feeds import Feeds
from core.store.films import Films
from core.store.jobs import Jobs
from core.store.journal import Journal
from core.store.members import Members
from core.store.nights import Nights
from core.store.payloads import ButtonPayloads
from core.store.plans import AllSeries, NightNotes, Plans
from core.store.posters import DroppedPosters
from core.store.sealed import SealedScores
from core.store.sql import Sql
from core.store.turns import Turns
from core.store.viewings import Viewings
from core.store.watchlists import Watchlists


class Store:
    """An id from outside is first looked up with a `get`, which finds only this server's rows."""

    def __init__(self, sql: Sql) -> None:
        self.sql = sql
        self.members = Members(sql)
        self.films = Films(sql)
        self.viewings = Viewings(sql)
        self.watchlists = Watchlists(sql)
        self.answers = Answers(sql)
        self.nights = Nights(sql)
        self.sealed = SealedScores(sql)
        self.plans = Plans(sql)
        self.series = AllSeries(sql)
        self.night_notes = NightNotes(sql)
        self.attendance = Attendance(sql)
        self.turns = Turns(sql)
        self.ballots = Ballots(sql)
        self.dropped_posters = DroppedPosters(sql)
        self.corrections = Corrections(sql)
        self.feeds = Feeds(sql)
        self.belongings = Belongings(sql)
        self.journal = Journal(sql)
        self.jobs = Jobs(sql)
        self.payloads = ButtonPayloads(sql)
        self.erasure = Erasure(sql)
        self.change = NEW  # the id of the change being recorded, for an Undo button

    async def settings(self) -> ServerSettings:
        rows = await self.sql.rows(
            f"SELECT {', '.join(ServerSettings._fields)} FROM server WHERE id = :server"
        )
        return ServerSettings._make(rows[0]) if rows else ServerSettings()

    async def set_settings(self, **values: object) -> None:
        columns = ", ".join(f"{name} = :{name}" for name in values)
        await self.sql.run(f"UPDATE server SET {columns} WHERE id = :server", **values)

    async def advance(self, steps: int) -> None:
        """Store the server if it is new, and raise its revision."""
        await self.sql.run(
            """INSERT INTO server (id, scale, revision) VALUES (:server, :scale, :steps)
            ON CONFLICT DO UPDATE SET revision = revision + :steps""",
            scale=DEFAULT_SCALE,
            steps=steps,
        )
