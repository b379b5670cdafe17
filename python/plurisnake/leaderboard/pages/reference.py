"""The OpenAPI document as a page, made here so that it loads nothing from another site."""

from typing import Any

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.pages.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/docs")
def reference_page(request: Request) -> Response:
    return render(request, "reference.html", api=request.app.openapi(), type_of=type_of)


def type_of(schema: dict[str, Any]) -> str:
    """A schema in a few words, such as `list of Row` or `integer or null`."""
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(type_of, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f'"{value}"' for value in schema["enum"])
    if "items" in schema:
        return f"list of ({type_of(schema['items'])})"
    return str(schema.get("format") or schema.get("type", "any"))
