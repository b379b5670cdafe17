"""The first schema, and the secret that the daily seeds are made from."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def required(**types: Any) -> list[sa.Column[Any]]:
    return [
        sa.Column(name, kind, nullable=False, autoincrement=False) for name, kind in types.items()
    ]


def optional(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name, kind in types.items()]


def create(name: str, key: list[str], *parts: Any, **options: Any) -> sa.Table:
    return op.create_table(
        name, *parts, sa.PrimaryKeyConstraint(*key, name=f"{name}_key"), **options
    )


def upgrade() -> None:
    settings = create("settings", ["name"], *required(name=Key, value=sa.Text))
    op.bulk_insert(settings, [{"name": "secret", "value": secrets.token_hex(32)}])
    create("counters", ["name"], *required(name=Key, last=sa.BigInteger))
    create(
        "players",
        ["id"],
        *required(id=Id, name=sa.Text, name_key=Key),
        *optional(user_id=Key, token_hash=sa.LargeBinary),
        *required(joined_at=sa.Double),
        sa.UniqueConstraint("name_key", name="players_unique_name_key"),
        sa.UniqueConstraint("user_id", name="players_unique_user_id"),
    )
    create("bans", ["player"], *required(player=Id), *optional(user_hash=Key))
    create(
        "puzzles",
        ["board"],
        *required(board=Key, definition=sa.Text, start=sa.Text),
        *optional(closes_at=sa.Double),
        *required(closed=sa.Boolean),
        *optional(par=sa.LargeBinary),
    )
    create(
        "tickets",
        ["code"],
        *required(code=Key, player=Id, board=Key, issued_at=sa.Double),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name="tickets_to_players"),
        sqlite_with_rowid=False,
    )
    create(
        "entries",
        ["id"],
        *required(id=Id, player=Id, board=Key, attempt=Key, fingerprint=sa.Text),
        *required(score=sa.BigInteger, arrived_at=sa.Double),
        *required(offline=sa.Boolean, hidden=sa.Boolean, data=sa.LargeBinary),
        sa.ForeignKeyConstraint(["player"], ["players.id"], name="entries_to_players"),
        sa.UniqueConstraint("attempt", name="entries_unique_attempt"),
    )
    create(
        "standings",
        ["player", "board"],
        *required(player=Id, board=Key, score=sa.BigInteger, entry=Id),
        sqlite_with_rowid=False,
    )
    create(
        "tallies",
        ["board", "level", "band"],
        *required(board=Key, level=sa.Integer, band=sa.BigInteger, players=sa.BigInteger),
        sqlite_with_rowid=False,
    )
    create(
        "quotas",
        ["account"],
        *required(account=Key, used=sa.BigInteger),
        sqlite_with_rowid=False,
    )
    create("backlog", ["entry"], *required(entry=Id))
    create(
        "copy_keys",
        ["hash", "entry"],
        *required(hash=sa.BigInteger, entry=Id, player=Id),
        sqlite_with_rowid=False,
    )
    create(
        "flags",
        ["id"],
        *required(id=Id, entry=Id, kind=Key, evidence=sa.Text, dismissed=sa.Boolean),
        sa.ForeignKeyConstraint(["entry"], ["entries.id"], name="flags_to_entries"),
        sa.UniqueConstraint("entry", "kind", name="flags_unique_entry"),
    )
    create(
        "actions",
        ["id"],
        *required(id=Id, at=sa.Double, moderator=sa.Text, verb=sa.Text, subject=sa.Text),
        *optional(player=Id),
        *required(reason=sa.Text),
    )
    for table, column in [
        ("actions", "player"),
        ("bans", "user_hash"),
        ("copy_keys", "entry"),
        ("entries", "player"),
        ("tickets", "player"),
    ]:
        op.create_index(f"{table}_by_{column}", table, [column])
    op.create_index("entries_by_board", "entries", ["board", "id"])
    op.create_index(
        "ranking",
        "standings",
        ["board", sa.text("score DESC"), "entry"],
        sqlite_where=sa.text("player <> 0"),
        postgresql_where=sa.text("player <> 0"),
    )
