"""A player's own data."""

import re
from typing import Any

from drf_spectacular.utils import OpenApiExample, OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from games import players, records
from games.api import examples, paging, types
from games.api.endpoint import StrictEndpoint, operation
from games.faults import Fault
from games.models import MAX_DATA_KEY_LENGTH, MAX_DATA_VALUE_BYTES
from noughts_api.http.fields import Text, WholeNumber
from noughts_api.http.problems import invalid
from noughts_api.http.serializers import InputSerializer, OutputSerializer

KEY_PATTERN = f"[A-Za-z0-9._-]{{1,{MAX_DATA_KEY_LENGTH}}}"
KEY_ADVICE = f"Use 1 to {MAX_DATA_KEY_LENGTH} ASCII letters, digits, dots, dashes and underscores."
KEY_IN_PATH = OpenApiParameter(
    "key",
    str,
    "path",
    pattern=f"^{KEY_PATTERN}$",
    description="A name that your app chooses. Its case matters.",
    examples=[OpenApiExample("Settings", "settings")],
)


def check_key(key: str) -> None:
    if len(key) > MAX_DATA_KEY_LENGTH:
        raise invalid({"key": Fault("too_long", KEY_ADVICE)})
    if not re.fullmatch(KEY_PATTERN, key):
        raise invalid({"key": Fault("invalid", KEY_ADVICE)})
    # Most clients would turn a DELETE of the key ".." into a DELETE of the player.
    if key in (".", ".."):
        why = "In a URL, one or two dots stand for another path. Use another key."
        raise invalid({"key": Fault("invalid", why)})


class PutDataRequest(InputSerializer):
    value = Text(
        MAX_DATA_VALUE_BYTES,
        advice=f"Use a string of up to {MAX_DATA_VALUE_BYTES} bytes. Send JSON as a string too.",
        help_text=f"Any text of up to {MAX_DATA_VALUE_BYTES} bytes in UTF-8, such as your JSON.",
    )
    version = WholeNumber(
        0,
        types.MAX_VERSION,
        required=False,
        help_text="The version that you read, or 0 if there was no entry. If you leave it out, "
        "the value replaces whatever is there.",
    )

    def validate_value(self, value: str) -> str:
        if len(value.encode()) > MAX_DATA_VALUE_BYTES:
            raise ValidationError(self.fields["value"].error_messages["invalid"], code="too_long")
        return value


class DataQuery(InputSerializer):
    limit = paging.limit()
    cursor = paging.cursor(lambda key, row_id: (key, int(row_id)))


@types.example(examples.DATA_ENTRY)
class DataEntrySerializer(OutputSerializer):
    key = serializers.CharField()
    value = serializers.CharField(help_text="The value, exactly as it was sent.")
    version = serializers.IntegerField(help_text="Starts at 1, and goes up by one at each change.")
    updated_at = serializers.DateTimeField()


@types.example(examples.page_of(examples.DATA_ENTRY))
class DataEntryPageSerializer(OutputSerializer):
    results = DataEntrySerializer(many=True)
    next_cursor = paging.next_cursor()


class Data(StrictEndpoint):
    @operation("listData", "List your own data", query=DataQuery, answer=DataEntryPageSerializer)
    def get(self, request: Request) -> Response:
        """The values are sorted by key. One page of the default size holds all of them."""
        entries, cursor = records.data_entries(player=self.player, **self.input)
        return self.respond({"results": entries, "next_cursor": cursor})


class OneEntry(StrictEndpoint):
    def read_input(self, request: Request) -> dict[str, Any]:
        check_key(self.kwargs["key"])
        return super().read_input(request)

    @operation(
        "getData",
        "Read a value",
        parameters=[KEY_IN_PATH],
        answer=DataEntrySerializer,
        refusals=["not_found"],
    )
    def get(self, request: Request, key: str) -> Response:
        return self.respond(records.data_entry(player=self.player, key=key))

    @operation(
        "putData",
        "Store a value",
        parameters=[KEY_IN_PATH],
        body=PutDataRequest,
        example={"value": examples.DATA_ENTRY["value"]},
        answer=DataEntrySerializer,
        refusals=["stale_version"],
    )
    def put(self, request: Request, key: str) -> Response:
        """You can store up to 16 values. If you get `stale_version`, read the value again, merge
        your change into it, and try again. Storing the value that is already there changes nothing,
        so it is safe to resend this request."""
        return self.respond(players.put_data(player=self.player, key=key, **self.input))

    @operation("deleteData", "Delete a value", parameters=[KEY_IN_PATH], answer=None, status=204)
    def delete(self, request: Request, key: str) -> Response:
        """This succeeds even if no value has that key."""
        players.delete_data(player=self.player, key=key)
        return self.respond()
