"""Finishing touches to the schema that drf-spectacular generates."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension, OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent

from noughts_api.http.fields import Choice, OpenChoice
from noughts_api.http.problems import MEDIA_TYPE
from noughts_api.http.serializers import InputSerializer


class Schema(AutoSchema):
    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        # The generator appends "Request" to the name of every request type.
        return type(serializer).__name__.removesuffix("Request")


class NamedChoice(OpenApiSerializerFieldExtension):
    """Gives each enum the name that we chose.

    drf-spectacular would make up a name, which could change between releases and break SDKs.
    """

    target_class: type[Choice] = Choice

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        name = self.target.type_name
        schema = {"type": "string", "enum": [str(word) for word in self.target.choices]}
        component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, object=name)
        auto_schema.registry.register_on_missing(component)
        return component.ref


class PlainChoice(NamedChoice):
    """Describes the field as a string. Its enum stays in the schema, for SDKs' constants."""

    target_class = OpenChoice

    def map_serializer_field(self, auto_schema: AutoSchema, direction: str) -> dict[str, Any]:
        super().map_serializer_field(auto_schema, direction)
        return {"type": "string"}


class ClosedInput(OpenApiSerializerExtension):
    """Says in the schema that a request may have no other fields. Answers may gain fields."""

    target_class = InputSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> dict[str, Any]:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        if direction == "request":
            schema["additionalProperties"] = False
        return dict(schema)


def share_problems(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Moves error responses and their examples into `components`, and leaves references.

    The first response of each status and the first example of each code are moved. A later one that
    differs stays where it is.
    """
    components = result["components"]
    components["responses"] = {}
    components["examples"] = {}
    for path in result["paths"].values():
        for operation in path.values():
            responses = operation["responses"]
            for status, response in responses.items():
                if MEDIA_TYPE not in response.get("content", {}):
                    continue
                examples = response["content"][MEDIA_TYPE].get("examples", {})
                for name, example in examples.items():
                    examples[name] = _shared(example, "examples", name, components)
                responses[status] = _shared(response, "responses", f"Problem{status}", components)
    return result


def _shared(part: Any, kind: str, name: str, components: dict[str, Any]) -> Any:
    """Returns a reference to the part, or the part itself if a different part has that name."""
    first = components[kind].setdefault(name, part)
    return {"$ref": f"#/components/{kind}/{name}"} if first == part else part
