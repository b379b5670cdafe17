"""Tables of the leaderboard's routes, records, error codes, settings and signals."""

import json
from functools import cache
from typing import Any

from prometheus_client.parser import text_string_to_metric_families

from plurisnake import api, screening
from plurisnake.api.errors import MEANINGS
from plurisnake.leaderboard import Limits, create_app
from plurisnake.leaderboard.app import GAUGES, WEBHOOK_BACKLOG
from plurisnake.leaderboard.http.bodies import DEFAULT_BYTES, LIMIT_KEY
from plurisnake.screening.signals import SIGNALS
from reference.docstrings import attribute_docs, listed, summary
from reference.markdown import code, codes, table


def routes(login: str | None) -> None:
    """The routes whose least login is this one: None, token, moderator or operator."""
    rows = (
        (code(f"{method.upper()} {path}"), route["description"], _request(route), _response(route))
        for path, methods in _app().openapi()["paths"].items()
        for method, route in methods.items()
        if next(iter(route.get("security", [{}])[0]), None) == login
    )
    table(("Route", "What it does", "Takes", "Returns"), rows)


def records() -> None:
    rows = (
        (code(name), "<br>".join([schema["description"], listed(_keys(name))]))
        for name, schema in sorted(_schemas().items())
    )
    table(("Record", "Keys"), rows)


def error_codes() -> None:
    rows = (
        (status, code(name), meaning)
        for status, meanings in MEANINGS.items()
        for name, meaning in meanings.items()
    )
    table(("Status", "Code", "Meaning"), rows)


def limits() -> None:
    rows = (
        (code(name), f"{getattr(Limits(), name):,}", text)
        for name, text in attribute_docs(Limits).items()
    )
    table(("Limit", "Default", "Meaning"), rows)


def metrics() -> None:
    counted = text_string_to_metric_families(create_app(None).state.metrics.render().decode())
    rows = [
        (each.name + "_total" * (each.type == "counter"), each.documentation)
        for each in counted
        if not each.name.endswith("_created")
    ]
    rows += [(gauge.name, gauge.help) for gauge in (*GAUGES, WEBHOOK_BACKLOG)]
    rows += [("plurisnake_database_up", "Whether the database answers.")]
    table(("Metric", "Meaning"), ((code(name), text) for name, text in rows))


def signals() -> None:
    def threshold(signal: Any) -> str:
        values = {game: f"{signal.default(game):g}" for game in api.GAMES}
        by_game = ", ".join(f"{value} ({game})" for game, value in values.items())
        figure = by_game if len(set(values.values())) > 1 else values[api.GAMES[0]]
        return f"{'under' if signal.flags_below else 'from'} {figure}"

    rows = (
        (code(kind), _flags_what(kind), signal.unit, threshold(signal), f"{signal.weight:g}")
        for kind, signal in SIGNALS.items()
    )
    table(("Signal", "Flags", "Figure", "Threshold", "Weight"), rows)


def _flags_what(kind: str) -> str:
    return summary(getattr(screening, kind)).partition("\n\n")[0].removeprefix("Flag ").rstrip(".")


@cache
def _app() -> Any:
    """It touches its database only when it is served."""
    return create_app("unused.db")


def _schemas() -> dict[str, Any]:
    return dict(_app().openapi()["components"]["schemas"])


def _request(route: dict[str, Any]) -> str:
    parts = []
    if body := route.get("requestBody"):
        parts.append(_record_in(body["content"]["application/json"]["schema"]) or "a replay")
        if (limit := route[LIMIT_KEY]) != DEFAULT_BYTES:
            parts[0] += f" of up to {limit // 1024:,} KiB"
    for place in ("query", "header"):
        given = [each["name"] for each in route.get("parameters", ()) if each["in"] == place]
        parts += [f"{place}: {codes(given)}"] if given else []
    return "<br>".join(parts)


def _response(route: dict[str, Any]) -> str:
    successes = sorted((it for it in route["responses"] if it.startswith("2")), reverse=True)
    content = route["responses"][successes[0]].get("content", {})
    record = _record_in(content.get("application/json", {}).get("schema", {}))
    return f"{' or '.join(successes)} {record}"


def _record_in(schema: Any) -> str:
    """The record that a schema refers to, even through a list or an optional value."""
    _, is_found, rest = json.dumps(schema).partition("#/components/schemas/")
    return code(rest.partition('"')[0]) if is_found else ""


def _keys(record: str) -> dict[str, str]:
    """Each key with its description, its choices and the record that it holds."""
    found = {}
    for key, schema in _schemas()[record]["properties"].items():
        if (text := schema.get("description", "")) != "Ignored.":
            kind = schema.get("anyOf", [schema])[0]
            holds = _record_in(schema) or codes(kind.get("enum", ()))
            label = f"list of {holds}" if holds and kind.get("type") == "array" else holds
            found[key] = " ".join(filter(None, [label and f"({label})", text]))
    return found
