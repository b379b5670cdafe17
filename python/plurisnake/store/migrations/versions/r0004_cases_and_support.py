"""A stored queue of cases, each copy's line, refused games and daily counts."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from plurisnake.store.migrations.versions.r0001_first_schema import (
    Id,
    Key,
    create,
    optional,
    required,
)

revision = "0004"
down_revision = "0003"

LARGEST_HELD_GROUP = 5


def upgrade() -> None:
    add_lines()
    make_queue()
    create(
        "refused_games",
        ["id"],
        *required(id=Id, player=Id, at=sa.Double),
        *optional(round=Key),
        *required(code=Key, message=sa.Text),
        *optional(move=sa.Integer),
        *required(size=sa.Integer),
        *optional(data=sa.LargeBinary),
        erased_with_player("refused_games"),
    )
    for column in ("player", "at", "size"):
        op.create_index(f"refused_games_by_{column}", "refused_games", [column])
    make_daily_counts()


def erased_with_player(table: str) -> sa.ForeignKeyConstraint:
    name = f"{table}_to_players"
    return sa.ForeignKeyConstraint(["player"], ["players.id"], name=name, ondelete="CASCADE")


def add_lines() -> None:
    """Holds stay as they are, also in a large group."""
    op.add_column("flags", sa.Column("line", Key))
    op.add_column(
        "flags", sa.Column("in_large_group", sa.Boolean, nullable=False, server_default=sa.false())
    )
    copies = sa.text(
        "SELECT flags.id, entry, flags.player, entries.round, source, sources.player, evidence "
        "FROM flags JOIN entries ON entries.id = entry "
        "LEFT JOIN entries AS sources ON sources.id = source WHERE kind = 'copy' ORDER BY entry"
    )
    first_of: dict[int, int] = {}
    lines: dict[int, str] = {}
    members: defaultdict[str, set[int]] = defaultdict(set)
    for id, entry, player, round, source, owner, evidence in op.get_bind().execute(copies):
        first = first_of.get(source) or owner or json.loads(evidence).get("earlier_player")
        first_of[entry] = first = first or player
        lines[id] = line = f"{first} {round}"
        members[line] |= {first, player}
    if lines:
        op.get_bind().execute(
            sa.text("UPDATE flags SET line = :line, in_large_group = :large WHERE id = :id"),
            [
                {"id": id, "line": line, "large": len(members[line]) > LARGEST_HELD_GROUP}
                for id, line in lines.items()
            ],
        )
    op.create_index("flags_by_line", "flags", ["line", "player"])


def make_queue() -> None:
    """Every case starts out stale, and the application weighs it."""
    create(
        "suspects",
        ["player"],
        *required(player=Id, line=Key, weight=sa.Double),
        *optional(round=Key, rank=sa.BigInteger, score=sa.BigInteger, penalty=sa.Integer),
        *required(signals=sa.Text, flags=sa.Integer, reports=sa.Integer),
    )
    op.create_index("suspects_by_line", "suspects", ["line", sa.text("weight DESC"), "player"])
    create("cases", ["line"], *required(line=Key, player=Id, weight=sa.Double, others=sa.Text))
    op.create_index("cases_in_order", "cases", [sa.text("weight DESC"), "player"])
    create("stale_cases", ["id"], *required(id=Id), *optional(player=Id, round=Key))
    # Negative ids, so that no counter is needed.
    op.execute(
        "INSERT INTO stale_cases (id, player) SELECT -player, player FROM flags "
        "WHERE NOT dismissed UNION SELECT -player, player FROM reports WHERE NOT closed"
    )


def make_daily_counts() -> None:
    create(
        "daily_counts",
        ["day", "name"],
        *required(day=sa.Integer, name=Key, amount=sa.BigInteger),
        sqlite_with_rowid=False,
    )
    create(
        "last_played",
        ["player"],
        *required(player=Id, day=sa.Integer),
        erased_with_player("last_played"),
    )
    # SQLite may lack floor, and PostgreSQL's cast rounds.
    whole = "" if op.get_bind().dialect.name == "sqlite" else "floor"
    issued, arrived = (
        f"CAST({whole}({column} / 86400) AS INTEGER)" for column in ("issued_at", "arrived_at")
    )
    op.execute(
        f"CREATE TEMPORARY TABLE played AS SELECT player, {issued} AS day FROM tickets "
        f"UNION SELECT player, {arrived} FROM entries"
    )
    op.execute("INSERT INTO last_played SELECT player, max(day) FROM played GROUP BY player")
    op.execute(
        f"INSERT INTO daily_counts SELECT {issued}, 'tickets', count(*) FROM tickets GROUP BY 1 "
        f"UNION ALL SELECT {arrived}, 'scores', count(*) FROM entries GROUP BY 1 "
        "UNION ALL SELECT day, 'players', count(*) FROM played GROUP BY day "
        "UNION ALL SELECT day, 'new_players', count(*) "
        "FROM (SELECT min(day) AS day FROM played GROUP BY player) AS firsts GROUP BY day"
    )
    op.execute("DROP TABLE played")
