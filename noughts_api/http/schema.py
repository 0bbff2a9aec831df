"""Finishing touches to the schema that drf-spectacular generates."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent

from noughts_api.http.fields import Choice


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        # The generator appends "Request" to the name of every request type.
        return type(serializer).__name__.removesuffix("Request")


class NamedChoice(OpenApiSerializerFieldExtension):
    """Gives each enum the name that we chose. Guessed names change between releases."""

    target_class = Choice

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        name, words = self.target.type_name, list(map(str, self.target.choices))
        schema = {"type": "string", "enum": words}
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, object=name)
        auto_schema.registry.register_on_missing(component)
        return component.ref


def close_requests(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Say that a request takes no unknown fields. Responses stay open, since they may grow."""
    for name, schema in result["components"]["schemas"].items():
        if name.endswith("Request"):
            schema["additionalProperties"] = False
    return result


def share_problems(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Describe each error status once. Only 409 has different codes in different operations."""
    shared = result["components"]["responses"] = {}
    for path in result["paths"].values():
        for operation in path.values():
            responses = operation["responses"]
            for status in responses:
                if int(status) >= HTTPStatus.BAD_REQUEST and int(status) != HTTPStatus.CONFLICT:
                    shared[f"Problem{status}"] = responses[status]
                    responses[status] = {"$ref": f"#/components/responses/Problem{status}"}
    return result
