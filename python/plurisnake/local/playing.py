"""The command's side of the play page. The page runs the game, and this keeps its file."""

import threading
from collections.abc import Callable
from http import HTTPStatus

from plurisnake._native import Puzzle, move_text
from plurisnake.local.server import Json, Refused, Site, bad_request, field
from plurisnake.local.session import PlaySession
from plurisnake.render.bundle import one_file_page
from plurisnake.render.html import in_base64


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
        actions = {"/game": self._game, "/save": self._save, "/again": self._again}
        return Site(self._page, {path: self._one_at_a_time(act) for path, act in actions.items()})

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
        # A page that stayed open knows its game by this, even after a restart with `--resume`.
        self._name = f"{session.puzzle.id}:{session.path.name}"
        self._reported = False

    def _wind_up(self) -> None:
        self._session.close()
        if not self._reported:
            self._reported = True
            self._report(self._session)

    def _page(self) -> str:
        game = self._one_at_a_time(self._game)({})
        return one_file_page(
            "play/local-page.js", game, title="plurisnake", solver=True, served=True
        )

    def _game(self, _: Json) -> Json:
        session = self._session
        session.show()
        resume = {
            "moves": self._moves(),
            "times": session.replay().times,
            "elapsed": session.elapsed,
            "hints": session.hints,
            "finished": session.finished,
        }
        puzzle = session.puzzle.to_dict()
        return {"name": self._name, "puzzle": puzzle, "player": session.player, "resume": resume}

    def _moves(self) -> list[str]:
        return [move_text(move) for move in self._session.game.moves]

    def _save(self, body: Json) -> Json:
        """Take the page's whole game. Requests may come twice, late or not at all."""
        session, known = self._session, self._moves()
        moves, times = field(body, "moves", list), field(body, "times", list)
        hints, finished = field(body, "hints", int), field(body, "finished", bool)
        further = moves[len(known) :]
        self._check_current(
            body,
            moves[: len(known)] == known[: len(moves)]
            and not (further and session.finished)
            and not (finished and len(moves) < len(known)),
        )
        try:
            session.take(further, times[len(known) :], hints)
        except (ValueError, TypeError, OverflowError) as error:
            raise bad_request(str(error)) from None
        if finished:
            session.finish()
            self._wind_up()
        return {
            "path": str(session.path),
            "message": session.save_error,
            "replay": in_base64(session.replay()) if finished else None,
        }

    def _again(self, body: Json) -> Json:
        self._check_current(body, self._session.finished)
        puzzle = self._session.puzzle if field(body, "same_board", bool) else None
        try:
            self._begin(self._follow(puzzle))
        except OSError as error:
            message = f"the next game cannot be saved: {error}"
            raise Refused(HTTPStatus.INSUFFICIENT_STORAGE, "not_saved", message) from None
        return self._game(body)

    def _check_current(self, body: Json, fits: bool) -> None:
        if field(body, "name", str) != self._name or not fits:
            raise Refused(HTTPStatus.CONFLICT, "moved_on", "the game has moved on in another tab")
