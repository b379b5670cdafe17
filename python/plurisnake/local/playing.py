"""The server's side of the play page. The game lives here, so a reload loses nothing."""

import secrets
import threading
from collections.abc import Callable
from http import HTTPStatus

from plurisnake._native import IllegalMove, Puzzle, verify
from plurisnake.local.server import Json, Refused, Site, bad_request, field
from plurisnake.local.session import Frame, PlaySession
from plurisnake.local.viewing import VIEWER_ACTIONS
from plurisnake.render.html import play_page, viewer_page
from plurisnake.render.viewer_data import download_of, viewer_data
from plurisnake.render.words import origin


class PlayHost:
    """Hosts one game after another.

    `follow(puzzle)` makes the session of a further game: on that puzzle, or on a new one for None.
    `report(session)` is told of each game once, when it ends or the host closes.
    """

    def __init__(
        self,
        session: PlaySession,
        follow: Callable[[Puzzle | None], PlaySession],
        report: Callable[[PlaySession], None],
    ) -> None:
        self._follow = follow
        self._report = report
        self._lock = threading.Lock()
        self._begin(session)

    def site(self) -> Site:
        actions = {
            "/game": self._game,
            "/preview": lambda body: self._attempt(body, self._session.preview),
            "/move": lambda body: self._attempt(body, self._session.play),
            "/hint": self._hint,
            "/finish": self._finish,
            "/again": self._again,
        }
        serial = {path: self._one_at_a_time(action) for path, action in actions.items()}
        return Site({"/": play_page, "/replay": self._replay_page}, {**serial, **VIEWER_ACTIONS})

    def close(self) -> PlaySession:
        """Wait for the move in hand to be saved, accept no other, and give the last session."""
        self._lock.acquire()
        self._wind_up()
        return self._session

    def _one_at_a_time(self, action: Callable[[Json], Json]) -> Callable[[Json], Json]:
        def locked(body: Json) -> Json:
            with self._lock:
                return action(body)

        return locked

    def _begin(self, session: PlaySession) -> None:
        self._session = session
        self._name = secrets.token_hex(4)
        self._reported = False

    def _wind_up(self) -> None:
        self._session.close()
        if not self._reported:
            self._reported = True
            self._report(self._session)

    @property
    def _turn(self) -> str:
        return f"{self._name}:{len(self._session.game.moves)}"

    def _check_turn(self, body: Json) -> None:
        if field(body, "turn", str) != self._turn:
            raise Refused(HTTPStatus.CONFLICT, "moved_on", "the game has moved on in another tab")

    def _game(self, _: Json) -> Json:
        session = self._session
        session.show()
        return {
            "turn": self._turn,
            "title": origin(session.puzzle).capitalize(),
            "frame": session.frame(),
            "elapsed": session.elapsed,
            "finished": session.finished,
        }

    def _attempt(self, body: Json, attempt: Callable[[str], Frame]) -> Json:
        self._check_turn(body)
        try:
            frame = attempt(field(body, "move", str))
        except IllegalMove as illegal:
            return {
                "refusal": {"rule": illegal.rule, "cell": illegal.cell, "message": str(illegal)}
            }
        except ValueError as error:
            raise bad_request(str(error)) from None
        return {"turn": self._turn, "frame": frame, "warning": self._session.save_error}

    def _hint(self, body: Json) -> Json:
        self._check_turn(body)
        return {"move": self._session.hint()}

    def _finish(self, body: Json) -> Json:
        self._check_turn(body)
        session = self._session
        session.finish()
        self._wind_up()
        file = download_of(session.replay())
        return {"path": str(session.path), "warning": session.save_error, "file": file}

    def _again(self, body: Json) -> Json:
        self._check_turn(body)
        if not self._session.finished:
            raise Refused(HTTPStatus.CONFLICT, "unfinished", "end this game first")
        puzzle = self._session.puzzle if field(body, "same_board", bool) else None
        try:
            self._begin(self._follow(puzzle))
        except OSError as error:
            message = f"the next game cannot be saved: {error}"
            raise Refused(HTTPStatus.INSUFFICIENT_STORAGE, "not_saved", message) from None
        return {"turn": self._turn}

    def _replay_page(self) -> str:
        with self._lock:
            session = self._session
            verdict = verify(session.replay(), expect=session.puzzle)
        data = viewer_data([verdict], [session.player or "Your game"])
        return viewer_page(data | {"back": {"text": "Back to play", "href": "/"}}, served=True)
