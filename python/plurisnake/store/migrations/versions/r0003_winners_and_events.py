"""Tie-breaks, scaled series, final results and events. Every stored ranking stays as it is."""

import json
from datetime import date

import sqlalchemy as sa
from alembic import context, op

from plurisnake import Replay, ReplayError
from plurisnake.store.migrations.versions.r0001_first_schema import (
    Id,
    Key,
    create,
    optional,
    required,
)

revision = "0003"
down_revision = "0002"

# Each may hold a replay of 1 MiB.
ROWS_AT_ONCE = 256


def upgrade() -> None:
    add_tie_breaks()
    add_scales()
    add_final()
    create(
        "events",
        ["id"],
        *required(id=Id, at=sa.Double, type=Key),
        *optional(player=Id, entry=Id, ranking=Key, score=sa.BigInteger, moves=sa.Integer),
        *optional(state=Key, winners=sa.Text),
    )
    add_columns("spent_attempts", *optional(first_issued_at=sa.Double, ticket_entries=sa.Text))


def add_columns(table: str, *columns: sa.Column[object]) -> None:
    for column in columns:
        op.add_column(table, column)


def flag(name: str) -> sa.Column[object]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def add_tie_breaks() -> None:
    add_columns("rounds", *optional(tie_break=Key))
    add_columns("entries", *optional(moves=sa.Integer))
    op.drop_index("standings_in_order")
    penalty = sa.Column[object]("penalty", sa.Integer, nullable=False, server_default="0")
    add_columns("standings", penalty, *optional(moves=sa.Integer))
    count_moves_of_bests()
    op.create_index(
        "standings_in_order",
        "standings",
        ["ranking", sa.text("score DESC"), "penalty", "entry"],
        sqlite_where=sa.text("penalty <> -1"),
        postgresql_where=sa.text("penalty <> -1"),
    )
    if context.config.attributes["is_new"]:
        pattern = json.dumps({"tie_break": "moves"})
        op.execute(f"INSERT INTO settings (name, value) VALUES ('daily/snake', '{pattern}')")


def count_moves_of_bests() -> None:
    tx = op.get_bind()
    bests = sa.text(
        "SELECT s.player, s.ranking, data FROM standings AS s "
        "CROSS JOIN entries WHERE id = s.entry AND round = s.ranking "
        "AND (s.player, s.ranking) > (:player, :ranking) "
        f"ORDER BY s.player, s.ranking LIMIT {ROWS_AT_ONCE}"
    )
    update = sa.text(
        "UPDATE standings SET moves = :moves WHERE player = :player AND ranking = :ranking"
    )
    after = {"player": 0, "ranking": ""}
    while rows := tx.execute(bests, after).all():
        counted = [{"player": p, "ranking": r, "moves": moves_in(data)} for p, r, data in rows]
        tx.execute(update, counted)
        after = counted[-1]


def moves_in(data: bytes) -> int:
    try:
        return len(Replay.from_bytes(data).moves)
    except ReplayError:
        return 0


def add_scales() -> None:
    scale = sa.Column[object]("scale", Key, nullable=False, server_default="score")
    add_columns("series", scale, flag("scale_is_set"), *optional(best=sa.Integer))
    # A series of both games would now default to "percent".
    game = "coalesce(game, CASE WHEN round LIKE 'snake-%' THEN 'snake' ELSE 'wipeout' END)"
    op.execute(
        "UPDATE series SET scale_is_set = true WHERE id IN ("
        "SELECT series FROM series_rounds LEFT JOIN rounds ON rounds.id = round "
        f"GROUP BY series HAVING count(DISTINCT {game}) > 1)"
    )


def add_final() -> None:
    """What was settled before the upgrade is not announced: its prizes have been given."""
    add_columns("rounds", flag("final"))
    add_columns("series", flag("final"))
    # 0.2.0 marked a round as closed only when it showed its games. The last entry tells the time.
    op.execute(
        "UPDATE rounds SET closed = true "
        "WHERE closes_at <= (SELECT arrived_at FROM entries ORDER BY id DESC LIMIT 1)"
    )
    op.execute(
        "UPDATE rounds SET final = true WHERE closed "
        "AND id NOT IN (SELECT round FROM backlog JOIN entries ON id = entry) "
        "AND id NOT IN (SELECT round FROM entries WHERE state = 'held' "
        "AND player IN (SELECT player FROM holds) AND player NOT IN (SELECT player FROM bans))"
    )
    op.create_index(
        "rounds_awaiting_final",
        "rounds",
        ["closes_at"],
        sqlite_where=sa.text("NOT final"),
        postgresql_where=sa.text("NOT final"),
    )
    last_settled = f"(SELECT coalesce(max(day), '{date.min}') FROM rounds WHERE final AND fixed)"
    # A day that nobody played has no row, and its id ends in its date.
    is_settled = f"coalesce(final, substr(round, length(round) - 9) <= {last_settled})"
    op.execute(
        "UPDATE series SET final = true WHERE counted_to IS NULL "
        "AND id IN (SELECT series FROM series_rounds) AND id NOT IN ("
        "SELECT series FROM series_rounds LEFT JOIN rounds ON rounds.id = round "
        f"WHERE NOT {is_settled}) AND coalesce(last_day, '{date.min}') <= {last_settled}"
    )
