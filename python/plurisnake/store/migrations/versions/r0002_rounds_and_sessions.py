"""Days become rounds, all-time a series and each token a session. Holds and reports are new."""

import hmac
from datetime import UTC, date, datetime
from typing import Any

import sqlalchemy as sa
from alembic import context, op

from plurisnake.store.migrations.versions.r0001_first_schema import (
    Id,
    Key,
    create,
    optional,
    required,
)

revision = "0002"
down_revision = "0001"

TITLES = {"snake": "PluriSnake", "wipeout": "Tile Wipeout"}
DAY_AND_GRACE_SECONDS = 25 * 3600
# From `snake/2026-01-05` to `snake-2026-01-05`, and from `snake/all-time` to `snake-all-time`.
NEW_ID = "replace(board, '/', '-')"


def upgrade() -> None:
    if not context.config.attributes["is_new"]:
        # A backend may have fetched days to come, so the deal stays as it was.
        op.execute(f"INSERT INTO settings (name, value) VALUES ('seeds', '{2**53}')")
    make_rounds()
    make_series()
    move_entries()
    move_rankings()
    make_sessions()
    keep_banned_names()
    make_cases()


def rows_of(query: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query)))


def to_players(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["player"], ["players.id"], name=f"{table}_to_players")


def set_aside(table: str, *unique: str) -> None:
    """Renames a table to `old_…`, and frees the names that PostgreSQL shares among all tables."""
    if op.get_bind().dialect.name == "postgresql":
        for constraint in (f"{table}_key", *unique):
            op.drop_constraint(constraint, table)
    op.rename_table(table, f"old_{table}")


def make_rounds() -> None:
    rounds = create(
        "rounds",
        ["id"],
        *required(id=Key, title=sa.Text, game=Key),
        *optional(day=Key),
        *required(puzzle=sa.Text, start=sa.Text, opens_at=sa.Double),
        *optional(closes_at=sa.Double),
        *optional(attempts=sa.Integer, time_limit=sa.Integer, hold_top=sa.Integer),
        *required(fixed=sa.Boolean, closed=sa.Boolean),
        *optional(par=sa.LargeBinary),
    )
    op.create_index("rounds_by_opening", "rounds", ["opens_at", "id"])
    op.bulk_insert(rounds, [day_as_round(old) for old in rows_of("SELECT * FROM puzzles")])
    op.drop_table("puzzles")


def day_as_round(old: Any) -> dict[str, Any]:
    game, day = old.board.split("/")
    opens_at = datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()
    return {
        "id": f"{game}-{day}",
        "title": f"{TITLES[game]}, {day}",
        "game": game,
        "day": day,
        "puzzle": old.definition,
        "start": old.start,
        "opens_at": opens_at,
        "closes_at": old.closes_at or opens_at + DAY_AND_GRACE_SECONDS,
        "fixed": old.closes_at is not None,
        "closed": bool(old.closed),
        "par": old.par,
    }


def make_series() -> None:
    series = create(
        "series",
        ["id"],
        *required(id=Key, title=sa.Text),
        *optional(game=Key, first_day=Key, last_day=Key),
        *required(version=sa.BigInteger),
        *optional(counted_to=sa.BigInteger),
        *required(removed=sa.Boolean),
    )
    always = {"first_day": str(date.min), "last_day": str(date.max), "version": 0, "removed": False}
    op.bulk_insert(
        series,
        [
            {"id": f"{game}-all-time", "title": f"{title}, all time", "game": game, **always}
            for game, title in TITLES.items()
        ],
    )
    create(
        "series_rounds",
        ["round", "series"],
        *required(round=Key, series=Key, place=sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_index("series_rounds_by_series", "series_rounds", ["series"])
    op.execute("INSERT INTO series_rounds SELECT id, game || '-all-time', 0 FROM rounds")


def move_entries() -> None:
    set_aside("flags", "flags_unique_entry")
    create(
        "flags",
        ["id"],
        *required(id=Id, entry=Id, player=Id, kind=Key, evidence=sa.Text, dismissed=sa.Boolean),
        *optional(source=Id),
        sa.UniqueConstraint("entry", "kind", name="flags_unique_entry"),
    )
    source = "(evidence::json ->> 'earlier')::bigint"
    if op.get_bind().dialect.name == "sqlite":
        source = "json_extract(evidence, '$.earlier')"
    op.execute(
        "INSERT INTO flags SELECT old_flags.id, entry, player, kind, evidence, dismissed, "
        f"{source} FROM old_flags JOIN entries ON entries.id = entry"
    )
    op.drop_table("old_flags")
    op.create_index("flags_by_player", "flags", ["player"])
    op.create_index("flags_by_source", "flags", ["source"])

    set_aside("entries", "entries_unique_attempt")
    create(
        "entries",
        ["id"],
        *required(id=Id, player=Id, round=Key, attempt=Key, fingerprint=sa.Text),
        *required(score=sa.BigInteger, arrived_at=sa.Double),
        *required(offline=sa.Boolean, state=Key, data=sa.LargeBinary),
        to_players("entries"),
        sa.UniqueConstraint("attempt", name="entries_unique_attempt"),
    )
    # An offline entry's attempt names its round, and a retry must still find it.
    op.execute(
        f"INSERT INTO entries SELECT id, player, {NEW_ID}, replace(attempt, board, {NEW_ID}), "
        "fingerprint, score, arrived_at, offline, "
        "CASE WHEN hidden THEN 'hidden' ELSE 'ranked' END, data FROM old_entries"
    )
    op.drop_table("old_entries")
    op.create_index("entries_by_player", "entries", ["player", "id"])
    op.create_index("entries_by_round", "entries", ["round", "id"])
    create("early_entries", ["entry"], *required(entry=Id, opens_at=sa.Double))
    op.create_index("early_entries_by_opens_at", "early_entries", ["opens_at"])

    op.drop_index("tickets_by_player")
    op.execute(f"UPDATE tickets SET board = {NEW_ID}")
    op.alter_column("tickets", "board", new_column_name="round")
    op.create_index("tickets_by_player", "tickets", ["player", "round"])


def move_rankings() -> None:
    op.drop_index("ranking")
    for table in ("standings", "tallies"):
        op.execute(f"UPDATE {table} SET board = {NEW_ID}")
        op.alter_column(table, "board", new_column_name="ranking")
    op.create_index(
        "standings_in_order",
        "standings",
        ["ranking", sa.text("score DESC"), "entry"],
        sqlite_where=sa.text("player <> 0"),
        postgresql_where=sa.text("player <> 0"),
    )


def make_sessions() -> None:
    create(
        "sessions",
        ["id"],
        *required(id=Id, player=Id, token_hash=Key, started_at=sa.Double, via=Key),
        to_players("sessions"),
        sa.UniqueConstraint("token_hash", name="sessions_unique_token_hash"),
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    in_hex = "lower(hex(token_hash))" if is_sqlite else "encode(token_hash, 'hex')"
    op.execute(
        f"INSERT INTO sessions SELECT id, id, {in_hex}, joined_at, "
        "CASE WHEN user_id IS NULL THEN 'signup' ELSE 'operator' END "
        "FROM players WHERE token_hash IS NOT NULL"
    )
    op.execute("INSERT INTO counters SELECT 'sessions', last FROM counters WHERE name = 'players'")
    op.execute("ALTER TABLE players DROP COLUMN token_hash")
    create(
        "codes",
        ["hash"],
        *required(hash=Key, player=Id, kind=Key),
        *optional(expires_at=sa.Double),
        to_players("codes"),
        sqlite_with_rowid=False,
    )
    for table, column in [("sessions", "player"), ("codes", "player"), ("codes", "expires_at")]:
        op.create_index(f"{table}_by_{column}", table, [column])
    create("erased_users", ["user_hash"], *required(user_hash=Key, player=Id))
    create("spent_attempts", ["player", "round"], *required(player=Id, round=Key, used=sa.Integer))


def keep_banned_names() -> None:
    op.add_column("bans", sa.Column("name_hash", Key))
    op.create_index("bans_by_name_hash", "bans", ["name_hash"])
    ((secret,),) = rows_of("SELECT value FROM settings WHERE name = 'secret'")
    for player, name_key in rows_of("SELECT id, name_key FROM players JOIN bans ON player = id"):
        hash = hmac.digest(bytes.fromhex(secret), f"name\n{name_key}".encode(), "sha256").hex()
        keep = sa.text("UPDATE bans SET name_hash = :hash WHERE player = :player")
        op.execute(keep.bindparams(hash=hash, player=player))


def make_cases() -> None:
    create("holds", ["flag"], *required(flag=Id, player=Id, round=Key))
    create(
        "reports",
        ["id"],
        *required(id=Id, reporter=Id, player=Id),
        *optional(entry=Id, round=Key),
        *required(reason=sa.Text, at=sa.Double, closed=sa.Boolean),
        sa.ForeignKeyConstraint(["reporter"], ["players.id"], name="reports_to_players"),
    )
    for table, column in [("holds", "player"), ("reports", "reporter"), ("reports", "player")]:
        op.create_index(f"{table}_by_{column}", table, [column])
    create(
        "moderators",
        ["name_key"],
        *required(name_key=Key, name=sa.Text, key_hash=Key, issued_at=sa.Double),
        sa.UniqueConstraint("key_hash", name="moderators_unique_key_hash"),
    )
