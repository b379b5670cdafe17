"""Error codes, and their HTTP statuses."""

from plurisnake.api.records import doc, record

_CODES = {
    400: ("bad_request", "bad_name", "bad_puzzle"),
    401: ("bad_token",),
    403: (
        "bad_ticket",
        "bad_code",
        "backend_user",
        "banned",
        "cross_site",
        "day_open",
        "signup_closed",
    ),
    404: ("not_found",),
    405: ("method_not_allowed",),
    408: ("too_slow",),
    409: (
        "case_changed",
        "day_closed",
        "id_taken",
        "name_taken",
        "no_attempts_left",
        "puzzle_fixed",
        "round_closed",
        "round_not_open",
        "ticket_used",
        "user_taken",
    ),
    413: ("too_large",),
    414: ("url_too_long",),
    422: ("rejected",),
    429: ("quota_exceeded", "rate_limited"),
    431: ("headers_too_large",),
    500: ("internal_error",),
    503: ("unavailable",),
}
STATUS = {code: status for status, codes in _CODES.items() for code in codes}


@record
class Error:
    """Why a request was refused."""

    code: str = doc("Stable, for programs.")
    message: str = doc("For people. Its wording may change.")
