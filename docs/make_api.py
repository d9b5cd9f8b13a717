"""Writes the route tables of api.md from the code: `python -m docs.make_api`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi

from app import AREAS
from server.launch import routers

PAGE = Path(__file__).with_name("api.md")
MARK = "<!-- generated from here on, by `python -m docs.make_api` -->\n"
TITLES = {"notes": "Memory"}
TYPES = {"string": "text", "integer": "int", "boolean": "bool"}

Schema = dict[str, Any]


def _operations(of: Sequence[APIRouter]) -> tuple[Schema, Schema]:
    """FastAPI's own description of the routes: their paths, and the schemas that those refer to."""
    described = get_openapi(title="LifeOS", version="1", routes=[route for router in of for route in router.routes])
    return described["paths"], described.get("components", {}).get("schemas", {})


class FieldWriter:
    """Words JSON schemas, and notes the nested records that it has named."""

    def __init__(self, schemas: Schema) -> None:
        self._schemas = schemas
        self._named: list[str] = []

    def takes(self, path: str, operation: Schema) -> str:
        parts = []
        if query := [one for one in operation.get("parameters", []) if one["in"] == "query"]:
            fields = [self._field(one["name"], one["schema"], one["required"]) for one in query]
            parts.append("Query: " + ", ".join(fields))
        if body := operation.get("requestBody"):
            parts.append("Body: " + self._body(body["content"]["application/json"]["schema"]))
        elif path.startswith("/upload/"):
            parts.append("Form: **`file`**")
        return ". ".join(parts)

    def records(self) -> Iterator[str]:
        for name in self._named:  # which grows, when a record holds another
            yield f"| {name} | {self._fields(self._schemas[name])} |"

    def _body(self, schema: Schema) -> str:
        schema = schema.get("anyOf", [schema])[0]
        return self._fields(self._schemas[_name(schema)]) if "$ref" in schema else self._type(schema)

    def _fields(self, record: Schema) -> str:
        required = record.get("required", [])
        return ", ".join(self._field(name, schema, name in required) for name, schema in record["properties"].items())

    def _field(self, name: str, schema: Schema, required: bool) -> str:
        shown = f"**`{name}`**" if required else f"`{name}`"
        default = f" = {json.dumps(schema['default'])}" if schema.get("default") else ""
        return f"{shown} {self._type(schema)}{default}"

    def _type(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self._referred(_name(schema))
        if "anyOf" in schema:
            types = [self._type(one) for one in schema["anyOf"] if one.get("type") != "null"]
            return "decimal" if types == ["number", "text"] else " or ".join(types)
        if "enum" in schema:
            return "(" + "/".join(str(choice) for choice in schema["enum"] if choice != "") + ")"
        if "prefixItems" in schema:
            return "[" + ", ".join(map(self._type, schema["prefixItems"])) + "]"
        if "items" in schema:
            return f"[{self._type(schema['items'])}]"
        if isinstance(values := schema.get("additionalProperties"), dict):
            return f"{{name: {self._type(values)}}}"
        kind: str = schema.get("format") or schema.get("type", "any")
        return TYPES.get(kind, kind)

    def _referred(self, name: str) -> str:
        if "properties" not in self._schemas[name]:
            return self._type(self._schemas[name])
        if name not in self._named:
            self._named.append(name)
        return name


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _section(title: str, of: Sequence[APIRouter]) -> list[str]:
    paths, schemas = _operations(of)
    writer = FieldWriter(schemas)
    lines = ["", f"## {title}", "", "| Route | Takes | Does or returns |", "| --- | --- | --- |"]
    for path, operations in paths.items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            if "description" not in operation:
                raise SystemExit(f"Give {route} a docstring, and then run `python -m docs.make_api`.")
            first_paragraph = operation["description"].split("\n\n")[0]
            lines.append(f"| `{route}` | {writer.takes(path, operation)} | {' '.join(first_paragraph.split())} |")
    if records := list(writer.records()):
        lines += ["", "| Record | Fields |", "| --- | --- |", *records]
    return lines


def current(page: str) -> str:
    of_areas = [router for area in AREAS.listed for router in area.routers]
    lines = _section("General", [router for router in routers(AREAS) if not any(router is one for one in of_areas)])
    by_title = {TITLES.get(area.name, area.name.title()): area.routers for area in AREAS.listed if area.routers}
    for title in sorted(by_title):
        lines += _section(title, by_title[title])
    return page.partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), "utf-8")
