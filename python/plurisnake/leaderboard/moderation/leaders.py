"""A round's leaders, with their solver points against the field's."""

from collections import defaultdict

from sqlalchemy import select

from plurisnake import api
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import flags
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.scores import backfill, ranking_pages

_OPEN_FLAGS = (
    select(flags.c.entry, flags.c.kind)
    .where(among(flags.c.entry, "entries"), ~flags.c.dismissed)
    .order_by(flags.c.kind)
)


def of_round(competition: Competition, id: str, limit: int) -> api.Leaders:
    with backfill.reading_ranks(competition) as tx:
        catalog.find(competition, tx, id)
        top = {row.id: row for row in ranking_pages.page(tx, id, limit).rows if row.id}
        storage = DatabaseStorage(tx)
        field, points = storage.field_points(id), storage.solver_points(top.keys())
        kinds = defaultdict(list)
        for entry, kind in tx.execute(_OPEN_FLAGS, {"entries": top.keys()}):
            kinds[entry].append(kind)

    def describe(entry: int, row: api.Row) -> api.Leader:
        own = points.get(entry)
        times = round(field.times(own), 2) if field and own is not None else None
        figures = own and round(own, 1), times
        return api.Leader(row.rank, row.player, row.name, entry, row.score, *figures, kinds[entry])

    figures = field and api.FieldFigures(
        field.players, round(field.median, 1), round(field.high, 1)
    )
    return api.Leaders(id, figures, [describe(*each) for each in top.items()])
