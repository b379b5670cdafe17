"""Guests are new, and a backend's user is no longer named after their user id."""

import re
import secrets

import sqlalchemy as sa
from alembic import op

from plurisnake.store.migrations.versions.r0001_first_schema import Id, create, required

revision = "0005"
down_revision = "0004"

NAME_LENGTH = 32
# A name that was taken was cut, and given a suffix such as #3fa91c.
SUFFIX = re.compile("#[0-9a-f]{6}$")
STEM_LENGTH = 25


def upgrade() -> None:
    create("guests", ["number"], *required(number=Id, player=Id, joined_at=sa.Double))
    tx = op.get_bind()
    users = tx.execute(sa.text("SELECT id, name, user_id FROM players WHERE user_id IS NOT NULL"))
    renamed = [id for id, name, user_id in users if is_made_from(name, user_id)]
    taken = set(tx.execute(sa.text("SELECT name_key FROM players")).scalars()) if renamed else set()
    changes = []
    for id in renamed:
        number = id
        while f"player {number}" in taken:
            number = secrets.randbelow(10**9)
        taken.add(key := f"player {number}")
        changes.append({"id": id, "name": key.capitalize(), "key": key})
    if changes:
        rename = sa.text("UPDATE players SET name = :name, name_key = :key WHERE id = :id")
        tx.execute(rename, changes)


def is_made_from(name: str, user_id: str) -> bool:
    made = user_id.strip()[:NAME_LENGTH].strip()
    return name == made or (
        bool(SUFFIX.search(name)) and SUFFIX.sub("", name) == made[:STEM_LENGTH]
    )
