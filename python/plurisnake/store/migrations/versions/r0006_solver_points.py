"""Each screened entry's solver points."""

import sqlalchemy as sa

from plurisnake.store.migrations.versions.r0001_first_schema import Id, create, required

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    create("solver_points", ["entry"], *required(entry=Id, points=sa.Double))
