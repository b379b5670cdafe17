"""How a record is declared, and how the client converts it to and from JSON.

A record is a frozen dataclass. A field with a default is an optional key: it is left out of the
JSON while it has that default. The server validates and documents the same classes with pydantic,
which this package imports only when the server asks for a schema.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass, make_dataclass
from datetime import date, datetime
from enum import Enum
from numbers import Integral, Real
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from plurisnake._native import Puzzle

Record = TypeVar("Record")

LARGEST_INTEGER = 2**53 - 1


class _Absent(Enum):
    ABSENT = "absent"

    def __repr__(self) -> str:
        return self.name


Absent: TypeAlias = Literal[_Absent.ABSENT]
ABSENT: Absent = _Absent.ABSENT
"""A key that a request leaves out, as opposed to one that is null."""


def doc(
    text: str | None = None,
    *,
    key: str | None = None,
    default: Any = MISSING,
    repr: bool = True,
    **more: Any,
) -> Any:
    """A field with a description, or another `key` in JSON. `more` go to pydantic's `Field`."""
    metadata = {name: it for name, it in (("description", text), ("alias", key)) if it} | more
    if default is ABSENT or default == []:
        # OpenAPI would publish a plain default.
        return field(default_factory=lambda: default, metadata=metadata)
    return field(default=default, repr=repr, metadata=metadata)


@dataclass_transform(frozen_default=True, field_specifiers=(doc,))
def record(cls: type[Record]) -> type[Record]:
    made: Any = dataclass(frozen=True)(cls)
    # Keyword-only fields come last in JSON, as they do in the constructor.
    in_order = sorted(fields(made), key=lambda each: each.kw_only is True)
    made.__dataclass_fields__ = {each.name: each for each in in_order}
    return cls


def change_to(target: type) -> Callable[[type[Record]], type[Record]]:
    """Declares a request that changes a `target`, and in which every key is optional.

    The target's other keys are accepted and ignored, so a response can be edited and sent back.
    """

    def declare(cls: Any) -> Any:
        editable = {each.name: each for each in fields(record(cls))}
        own = [
            (name, each.type, doc(default=ABSENT, **each.metadata))
            for name, each in editable.items()
        ]
        ignored = [
            (each.name, Any, doc("Ignored.", default=ABSENT, exclude=True))
            for each in fields(target)
            if each.name not in editable
        ]
        return closed_record(cls.__name__, cls.__doc__, [*own, *ignored])

    return declare


def closed_record(name: str, text: str, declared: list[tuple[str, Any, Any]]) -> Any:
    """A `Closed` record whose fields are computed: each is a name, a type and a `doc`."""
    return make_dataclass(name, declared, bases=(Closed,), frozen=True, namespace={"__doc__": text})


class Json:
    """Annotates a type with its form in JSON: how the server checks it, reads it and writes it."""

    def __init__(
        self,
        json_type: Any,
        *,
        before: Callable[[Any], Any] | None = None,
        after: Callable[[Any], Any] | None = None,
        write: Callable[[Any], Any] | None = None,
        schema: dict[str, Any] | None = None,
        **limits: Any,
    ) -> None:
        self._type, self._limits, self._write = json_type, limits, write
        self._before, self._after, self._schema = before, after, schema

    def __get_pydantic_core_schema__(self, _: Any, handler: Any) -> Any:
        import pydantic

        parts = [
            pydantic.Field(**self._limits),
            self._before and pydantic.BeforeValidator(self._before),
            self._after and pydantic.AfterValidator(self._after),
            self._write and pydantic.PlainSerializer(self._write, return_type=self._type),
            self._schema and pydantic.WithJsonSchema(self._schema),
        ]
        return handler.generate_schema(Annotated[self._type, *filter(None, parts)])


class Closed:
    """The base of a request that refuses unknown keys, so that a typo cannot go unnoticed."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid"}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        known = set(map(key_of, fields(source)))

        def keep_one_unknown_key(given: Any) -> Any:
            """Only the first error is reported, and pydantic would describe each of thousands."""
            if not isinstance(given, dict) or len(given) <= len(known):
                return given
            unknown = next(key for key in given if key not in known)
            return {key: given[key] for key in (*known, unknown) if key in given}

        return core_schema.no_info_before_validator_function(keep_one_unknown_key, handler(source))


def whole_number(least: int = 0, most: int = LARGEST_INTEGER, **more: Any) -> Json:
    """JSON has one kind of number, so 7.0 is 7."""

    def as_int(number: Any) -> Any:
        return int(number) if isinstance(number, float) and number.is_integer() else number

    return Json(int, before=as_int, strict=True, ge=least, le=most, **more)


Natural = Annotated[int, whole_number()]
Base64 = Annotated[bytes, Json(str, write=lambda data: b64encode(data).decode())]


def key_of(declared: Field[Any]) -> str:
    """A field's key in JSON."""
    return str(declared.metadata.get("alias", declared.name))


def given(request: Any) -> dict[str, Any]:
    """The fields that a request has, by name. None is a value."""
    return {
        each.name: value
        for each in fields(request)
        if (value := getattr(request, each.name)) is not ABSENT and "exclude" not in each.metadata
    }


def copy_as(kind: type[Record], source: object, **values: Any) -> Record:
    """A record with these `values`, and with the source's attributes for its other fields."""
    names = (each.name for each in fields(kind) if each.name not in values)  # type: ignore[arg-type]
    return kind(**{name: getattr(source, name) for name in names}, **values)


def to_json(value: Any) -> Any:
    """For `json.dumps(default=...)`: one level of a request."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Puzzle):
        return value.to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Real):
        # Such as NumPy's, which a table's columns hold.
        return int(value) if isinstance(value, Integral) else float(value)
    if not is_dataclass(value):
        raise TypeError(f"a request cannot hold {value!r}, which is a {type(value).__name__}")
    keys = {each.name: key_of(each) for each in fields(value)}
    return {keys[name]: each for name, each in given(value).items()}


_READERS: dict[Any, Callable[[Any], Any]] = {
    bytes: b64decode,
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    Puzzle: lambda keys: Puzzle(**keys),
}


def from_json(kind: type[Record], value: Any) -> Record:
    """Reads a response. Keys that a newer server adds are ignored."""
    return _read(kind, value)  # type: ignore[no-any-return]


def _read(kind: Any, value: Any) -> Any:
    if value is None:
        return None
    if get_origin(kind) in (Annotated, Union, UnionType):
        return _read(get_args(kind)[0], value)
    if get_origin(kind) is list:
        return [_read(get_args(kind)[0], item) for item in value]
    if isinstance(kind, type) and is_dataclass(kind):
        present = (each for each in fields(kind) if key_of(each) in value)
        return kind(**{each.name: _read(each.type, value[key_of(each)]) for each in present})
    return _READERS[kind](value) if kind in _READERS else value
