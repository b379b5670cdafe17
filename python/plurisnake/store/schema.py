"""The tables as they stand today. A change here needs a migration; a test holds the two together.

Times are Unix seconds. Ids come from `counters`, so they are never reused, they commit in order and
they survive a move from one kind of database to the other.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    text,
)

from plurisnake.store.boards import Board

# SQLite stores a table in the order of its key only when the key's type is spelt INTEGER.
Id = BigInteger().with_variant(Integer(), "sqlite")
# Keys compare as bytes: faster than a locale, and safe from changes to the system's locales.
Key = Text().with_variant(Text(collation="C"), "postgresql")


class BoardKey(TypeDecorator[Board]):
    impl = Key
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> Board | None:
        return None if value is None else Board(value)


# True of every standing. Only a query that says so may use the ranking index, which stops
# PostgreSQL from scanning a new day's board, unknown to its statistics, to find one player.
IN_RANKING = text("player <> 0")

metadata = MetaData(
    naming_convention={
        "ix": "%(table_name)s_by_%(column_0_name)s",
        "uq": "%(table_name)s_unique_%(column_0_name)s",
        "fk": "%(table_name)s_to_%(referred_table_name)s",
        "pk": "%(table_name)s_key",
    }
)

settings = Table(
    "settings",
    metadata,
    Column("name", Key, primary_key=True),
    Column("value", Text, nullable=False),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Key, primary_key=True),
    Column("last", BigInteger, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False, unique=True),
    Column("user_id", Key, unique=True),
    Column("token_hash", LargeBinary),
    Column("joined_at", Double, nullable=False),
)

# A ban outlives an erasure, so it refers to no row. `user_hash` knows a backend's user again.
bans = Table(
    "bans",
    metadata,
    Column("player", Id, primary_key=True, autoincrement=False),
    Column("user_hash", Key, index=True),
)

# `closes_at` is set by the first ticket or entry. From then on the puzzle never changes.
puzzles = Table(
    "puzzles",
    metadata,
    Column("board", BoardKey, primary_key=True),
    Column("definition", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("closes_at", Double),
    Column("closed", Boolean, nullable=False),
    Column("par", LargeBinary),
)

tickets = Table(
    "tickets",
    metadata,
    Column("code", Key, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("board", BoardKey, nullable=False),
    Column("issued_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# `attempt` is the ticket's code, or for an offline entry a name made from its player and moves.
entries = Table(
    "entries",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("player", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("board", BoardKey, nullable=False),
    Column("attempt", Key, nullable=False, unique=True),
    Column("fingerprint", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("arrived_at", Double, nullable=False),
    Column("offline", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("entries_by_board", "board", "id"),
)

# Each player's row on each board. `entry` is the one that reached the score, and orders ties.
standings = Table(
    "standings",
    metadata,
    Column("player", Id, primary_key=True),
    Column("board", BoardKey, primary_key=True),
    Column("score", BigInteger, nullable=False),
    Column("entry", Id, nullable=False),
    sqlite_with_rowid=False,
)
Index(
    "ranking",
    standings.c.board,
    standings.c.score.desc(),
    standings.c.entry,
    sqlite_where=IN_RANKING,
    postgresql_where=IN_RANKING,
)

# How many players stand at each score, and in ever wider bands of scores: see ranks.py.
tallies = Table(
    "tallies",
    metadata,
    Column("board", BoardKey, primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("band", BigInteger, primary_key=True),
    Column("players", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# An account's name starts with its day. In a column of its own, a day that is new to PostgreSQL's
# statistics would be scanned whole.
quotas = Table(
    "quotas",
    metadata,
    Column("account", Key, primary_key=True),
    Column("used", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

backlog = Table(
    "backlog",
    metadata,
    Column("entry", Id, primary_key=True, autoincrement=False),
)

copy_keys = Table(
    "copy_keys",
    metadata,
    Column("hash", BigInteger, primary_key=True),
    Column("entry", Id, primary_key=True, index=True),
    Column("player", Id, nullable=False),
    sqlite_with_rowid=False,
)

flags = Table(
    "flags",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("entry", Id, ForeignKey("entries.id"), nullable=False),
    Column("kind", Key, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("dismissed", Boolean, nullable=False),
    UniqueConstraint("entry", "kind"),
)

# The log names its subjects by id alone, so it can outlive them.
actions = Table(
    "actions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("moderator", Text, nullable=False),
    Column("verb", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("player", Id, index=True),
    Column("reason", Text, nullable=False),
)
