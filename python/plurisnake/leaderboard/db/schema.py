"""The tables as they stand today. A change here needs a migration; a test holds the two together.

Times are Unix seconds. Ids come from `counters`, so they are never reused, they commit in order and
they survive a move from one kind of database to the other.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

# SQLite stores a table in the order of its key only when the key's type is spelt INTEGER.
Id = BigInteger().with_variant(Integer(), "sqlite")
# Keys compare as bytes: faster than a locale, and safe from changes to the system's locales.
Key = Text().with_variant(Text(collation="C"), "postgresql")

# True of every standing. Only a query that says so may use `standings_in_order`, which stops
# PostgreSQL from scanning a new round's ranking, unknown to its statistics, to find one player.
# Were it a range, SQLite would seek by it, and so read a tie from its start.
IN_RANKING = text("penalty <> -1")
NOT_FINAL = text("NOT final")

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
    Column("joined_at", Double, nullable=False),
)

# Players who signed up with no name, in order, until they are kept or deleted: see guests.py.
guests = Table(
    "guests",
    metadata,
    Column("number", Id, primary_key=True, autoincrement=False),
    Column("player", Id, nullable=False),
    Column("joined_at", Double, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("player", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("token_hash", Key, nullable=False, unique=True),
    Column("started_at", Double, nullable=False),
    Column("via", Key, nullable=False),
)

# What opens a session: link codes, recovery codes and the keys of recent sign-ups.
codes = Table(
    "codes",
    metadata,
    Column("hash", Key, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("kind", Key, nullable=False),
    Column("expires_at", Double, index=True),
    sqlite_with_rowid=False,
)

# A ban outlives an erasure, so it refers to no row. Its hashes know the user and the name again.
bans = Table(
    "bans",
    metadata,
    Column("player", Id, primary_key=True, autoincrement=False),
    Column("user_hash", Key, index=True),
    Column("name_hash", Key, index=True),
)

# A backend's users who left an open case or spent attempts under their erased player's id.
erased_users = Table(
    "erased_users",
    metadata,
    Column("user_hash", Key, primary_key=True),
    Column("player", Id, nullable=False),
)

# Attempts that have no ticket, or have it no longer. For the last two, see `tickets.History`.
spent_attempts = Table(
    "spent_attempts",
    metadata,
    Column("player", Id, primary_key=True),
    Column("round", Key, primary_key=True),
    Column("used", Integer, nullable=False),
    Column("first_issued_at", Double),
    Column("ticket_entries", Text),
)

# `puzzle` is its keys as JSON, and `start` the board that they deal. Days are ISO dates.
rounds = Table(
    "rounds",
    metadata,
    Column("id", Key, primary_key=True),
    Column("title", Text, nullable=False),
    Column("game", Key, nullable=False),
    Column("day", Key),
    Column("puzzle", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("opens_at", Double, nullable=False),
    Column("closes_at", Double),
    Column("attempts", Integer),
    Column("time_limit", Integer),
    Column("hold_top", Integer),
    Column("fixed", Boolean, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("par", LargeBinary),
    Column("tie_break", Key),
    Column("final", Boolean, nullable=False, server_default=false()),
    Index("rounds_by_opening", "opens_at", "id"),
    Index("rounds_awaiting_final", "closes_at", sqlite_where=NOT_FINAL, postgresql_where=NOT_FINAL),
)

# A season has a game and a range of days, and each such day joins it when it is first stored.
series = Table(
    "series",
    metadata,
    Column("id", Key, primary_key=True),
    Column("title", Text, nullable=False),
    Column("game", Key),
    Column("first_day", Key),
    Column("last_day", Key),
    Column("version", BigInteger, nullable=False),
    Column("counted_to", BigInteger),
    Column("removed", Boolean, nullable=False),
    Column("scale", Key, nullable=False, server_default="score"),
    Column("scale_is_set", Boolean, nullable=False, server_default=false()),
    Column("best", Integer),
    Column("final", Boolean, nullable=False, server_default=false()),
)

series_rounds = Table(
    "series_rounds",
    metadata,
    Column("round", Key, primary_key=True),
    Column("series", Key, primary_key=True, index=True),
    Column("place", Integer, nullable=False),
    sqlite_with_rowid=False,
)

tickets = Table(
    "tickets",
    metadata,
    Column("code", Key, primary_key=True),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    Column("round", Key, nullable=False),
    Column("issued_at", Double, nullable=False),
    Index("tickets_by_player", "player", "round"),
    sqlite_with_rowid=False,
)

# `attempt` is the ticket's code, or for an offline entry a name made from its player and moves.
entries = Table(
    "entries",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("player", Id, ForeignKey("players.id"), nullable=False),
    Column("round", Key, nullable=False),
    Column("attempt", Key, nullable=False, unique=True),
    Column("fingerprint", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    Column("arrived_at", Double, nullable=False),
    Column("offline", Boolean, nullable=False),
    Column("state", Key, nullable=False),
    Column("data", LargeBinary, nullable=False),
    # Null for an entry from before 0.3.0.
    Column("moves", Integer),
    Index("entries_by_player", "player", "id"),
    Index("entries_by_round", "round", "id"),
)

# Entries that came before their round opened. They count nowhere while they are here.
early_entries = Table(
    "early_entries",
    metadata,
    Column("entry", Id, primary_key=True, autoincrement=False),
    Column("opens_at", Double, nullable=False, index=True),
)

# Each player's row in each round and series: see `best_scores.Standing`.
standings = Table(
    "standings",
    metadata,
    Column("player", Id, primary_key=True),
    Column("ranking", Key, primary_key=True),
    Column("score", BigInteger, nullable=False),
    Column("entry", Id, nullable=False),
    Column("penalty", Integer, nullable=False, server_default="0"),
    Column("moves", Integer),
    sqlite_with_rowid=False,
)
Index(
    "standings_in_order",
    standings.c.ranking,
    standings.c.score.desc(),
    standings.c.penalty,
    standings.c.entry,
    sqlite_where=IN_RANKING,
    postgresql_where=IN_RANKING,
)

# How many players stand at each score, and in ever wider bands of scores: see rank_index.py.
tallies = Table(
    "tallies",
    metadata,
    Column("ranking", Key, primary_key=True),
    Column("level", Integer, primary_key=True),
    Column("band", BigInteger, primary_key=True),
    Column("players", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# What a backend is told. It names players by id alone, so it can outlive them.
events = Table(
    "events",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("type", Key, nullable=False),
    Column("player", Id),
    Column("entry", Id),
    Column("ranking", Key),
    Column("score", BigInteger),
    Column("moves", Integer),
    Column("state", Key),
    Column("winners", Text),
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

solver_points = Table(
    "solver_points",
    metadata,
    Column("entry", Id, primary_key=True, autoincrement=False),
    Column("points", Double, nullable=False),
)

copy_keys = Table(
    "copy_keys",
    metadata,
    Column("hash", BigInteger, primary_key=True),
    Column("entry", Id, primary_key=True, index=True),
    Column("player", Id, nullable=False),
    sqlite_with_rowid=False,
)

# An open flag of a backend's user outlives their erasure, so it refers to no row.
flags = Table(
    "flags",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("entry", Id, nullable=False),
    Column("player", Id, nullable=False, index=True),
    Column("kind", Key, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("dismissed", Boolean, nullable=False),
    # The entry that a copy's evidence names.
    Column("source", Id, index=True),
    # A copy's line of play, named by the player who sent it first and its round: see lines.py.
    Column("line", Key),
    Column("in_large_group", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("entry", "kind"),
    Index("flags_by_line", "line", "player"),
)

# The queue is derived from flags and reports: see case_index.py. Each player with something open
# is a suspect, and the weightiest suspect of each line leads its case.
suspects = Table(
    "suspects",
    metadata,
    Column("player", Id, primary_key=True, autoincrement=False),
    Column("line", Key, nullable=False),
    Column("weight", Double, nullable=False),
    Column("round", Key),
    Column("rank", BigInteger),
    Column("score", BigInteger),
    Column("penalty", Integer),
    Column("signals", Text, nullable=False),
    Column("flags", Integer, nullable=False),
    Column("reports", Integer, nullable=False),
)
Index("suspects_by_line", suspects.c.line, suspects.c.weight.desc(), suspects.c.player)

cases = Table(
    "cases",
    metadata,
    Column("line", Key, primary_key=True),
    Column("player", Id, nullable=False),
    Column("weight", Double, nullable=False),
    Column("others", Text, nullable=False),
)
Index("cases_in_order", cases.c.weight.desc(), cases.c.player)

# Players who must be weighed again, and rounds whose leaders must.
stale_cases = Table(
    "stale_cases",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("player", Id),
    Column("round", Key),
)

# The flags that have held their player's entries in a round: see holds.py.
holds = Table(
    "holds",
    metadata,
    Column("flag", Id, primary_key=True, autoincrement=False),
    Column("player", Id, nullable=False, index=True),
    Column("round", Key, nullable=False),
)

# Like a flag, an open report can outlive its `player`.
reports = Table(
    "reports",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("reporter", Id, ForeignKey("players.id"), nullable=False, index=True),
    Column("player", Id, nullable=False, index=True),
    Column("entry", Id),
    Column("round", Key),
    Column("reason", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("closed", Boolean, nullable=False),
)

moderators = Table(
    "moderators",
    metadata,
    Column("name_key", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("key_hash", Key, nullable=False, unique=True),
    Column("issued_at", Double, nullable=False),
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

# Each player's latest refusals, for support. `size` is about what the row takes to store.
refused_games = Table(
    "refused_games",
    metadata,
    Column("id", Id, primary_key=True, autoincrement=False),
    Column("player", Id, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("at", Double, nullable=False, index=True),
    Column("round", Key),
    Column("code", Key, nullable=False),
    Column("message", Text, nullable=False),
    Column("move", Integer),
    Column("size", Integer, nullable=False, index=True),
    Column("data", LargeBinary),
)

# Here a day is counted from 1970, in UTC.
daily_counts = Table(
    "daily_counts",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("name", Key, primary_key=True),
    Column("amount", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

last_played = Table(
    "last_played",
    metadata,
    Column("player", Id, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Integer, nullable=False),
)
