"""Holds every JSON response in the suite to the keys that the OpenAPI document declares."""

import json
import re
from functools import cache

from plurisnake.leaderboard import create_app


@cache
def _document():
    return create_app("never-opened.db").openapi()


@cache
def _routes():
    paths = _document()["paths"].items()
    return [(re.compile(re.sub("{.*?}", "[^/]+", path)), methods) for path, methods in paths]


def faults_in(method, path, status, body):
    """Routes that are not in the document, such as a test's own, have none."""
    for pattern, methods in _routes():
        if pattern.fullmatch(path) and (operation := methods.get(method.lower())):
            response = operation["responses"].get(str(status))
            # Any route can fail, and a host's login can respond with any status.
            error = {"schema": {"$ref": "#/components/schemas/Error"}}
            content = response["content"]["application/json"] if response else error
            return list(_faults(content["schema"], json.loads(body), f"{method} {path} {status}"))
    return []


def _faults(schema, value, place):
    if "$ref" in schema:
        named = _document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        yield from _faults(named, value, place)
    elif "anyOf" in schema and value is not None:
        forms = [form for form in schema["anyOf"] if form.get("type") != "null"]
        yield from min((list(_faults(form, value, place)) for form in forms), key=len)
    elif isinstance(value, list):
        for item in value:
            yield from _faults(schema.get("items", {}), item, f"{place}[]")
    elif isinstance(value, dict) and (declared := schema.get("properties")):
        yield from (f"{place}: {key} is not declared" for key in value.keys() - declared)
        required = schema.get("required", ())
        yield from (f"{place}: {key} is missing" for key in required - value.keys())
        for key in value.keys() & declared:
            yield from _faults(declared[key], value[key], f"{place}.{key}")


class Watch:
    """ASGI middleware that adds to `faults`, whichever client is asking."""

    def __init__(self, app, faults):
        self.app, self.faults = app, faults

    async def __call__(self, scope, receive, send):
        start, pieces = {}, []

        async def watching(message):
            if message["type"] == "http.response.start":
                start.update(message)
            elif start and (b"content-type", b"application/json") in start["headers"]:
                pieces.append(message.get("body", b""))
                if not message.get("more_body") and (body := b"".join(pieces)):
                    path = scope["path"].removeprefix(scope.get("root_path", ""))
                    self.faults += faults_in(scope["method"], path, start["status"], body)
            await send(message)

        await self.app(scope, receive, watching)


def check_response(response):
    """An httpx hook, for a server in another process."""
    if response.headers.get("Content-Type") == "application/json" and response.read():
        method, path = response.request.method, response.request.url.path
        assert not faults_in(method, path, response.status_code, response.content)
