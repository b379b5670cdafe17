"""The leaderboard's requests, responses and error codes, each declared once.

The rules return these records, the server validates and documents them, the client reads them and
`admin` prints them. They are standard-library dataclasses, so the client needs no extra.
"""

from plurisnake.api.accounts import *  # noqa: F403
from plurisnake.api.engine import *  # noqa: F403
from plurisnake.api.errors import *  # noqa: F403
from plurisnake.api.events import *  # noqa: F403
from plurisnake.api.moderation import *  # noqa: F403
from plurisnake.api.rounds import *  # noqa: F403
from plurisnake.api.scores import *  # noqa: F403
from plurisnake.api.site import *  # noqa: F403
from plurisnake.api.support import *  # noqa: F403
