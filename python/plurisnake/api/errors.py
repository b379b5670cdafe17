"""Error codes, and their HTTP statuses."""

from plurisnake.api.records import doc, record

MEANINGS = {
    400: {
        "bad_request": "A key, a value or a parameter is missing or wrong.",
        "bad_name": "The name is empty, invisible or too long.",
        "bad_puzzle": "The keys name no valid puzzle.",
    },
    401: {"bad_token": "The token or key is missing, unknown or revoked."},
    403: {
        "bad_ticket": "The ticket is missing, unknown, expired or another player's.",
        "bad_code": "The link code or recovery code is mistyped, used or expired.",
        "backend_user": "A backend's user has no codes, and cannot rename themselves.",
        "banned": "The player is banned.",
        "cross_site": "A page of an origin that is not allowed sent a write with the user's login.",
        "day_open": "The replay is another player's, and its round, daily or not, is still open.",
        "signup_closed": "This leaderboard has only a backend's users.",
    },
    404: {"not_found": "There is no such thing, or it is hidden from this caller."},
    405: {"method_not_allowed": "The route does not take this method."},
    408: {"too_slow": "The body did not arrive in time."},
    409: {
        "case_changed": "The case has changed since the version that was read.",
        "day_closed": "The round has closed, and takes no more games.",
        "id_taken": "A round and a series cannot share an id.",
        "name_taken": "Another player has this name.",
        "no_attempts_left": "The player has used all of the round's attempts.",
        "puzzle_fixed": "The round has had a ticket or an entry, so this cannot change.",
        "round_closed": "The round has closed, so it cannot change.",
        "round_not_open": "The round gives no tickets now.",
        "ticket_used": "The ticket was used for a different game.",
        "user_taken": "The backend's user already has a player.",
    },
    413: {"too_large": "The body is over the route's limit."},
    414: {"url_too_long": "The path and query are over their limit."},
    422: {"rejected": "The replay is rejected. The body is its verdict, with the verdict's code."},
    429: {
        "quota_exceeded": "A daily quota is used up. Retry-After says when it is renewed.",
        "rate_limited": "Requests are coming too fast. Retry-After says how long to wait.",
    },
    431: {"headers_too_large": "The headers or cookies are over their limit."},
    500: {"internal_error": "A bug in the server."},
    503: {"unavailable": "The database is down, locked or full. Try again after Retry-After."},
}
STATUS = {code: status for status, codes in MEANINGS.items() for code in codes}


@record
class Error:
    """Why a request was refused."""

    code: str = doc("Stable, for programs.")
    message: str = doc("For people. Its wording may change.")
