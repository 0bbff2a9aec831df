"""A player's own data. tests/server/test_device_races.py has its races."""

import json

import pytest

from games.models import DataEntry
from tests.client import codes, faults, ok, refused
from tests.steps import put


def read(player, key):
    return player.get(f"/players/me/data/{key}")


def test_a_value_is_stored_changed_and_deleted(ada):
    assert ok(ada.get("/players/me/data")) == {"results": [], "next_cursor": None}
    refused(read(ada, "streak"), 404, "not_found")
    first = ok(put(ada, "streak", "1"))
    assert first == {"key": "streak", "value": "1", "version": 1, "updated_at": first["updated_at"]}
    second = ok(put(ada, "streak", "2"))
    assert (second["version"], ok(read(ada, "streak/"))) == (2, second)
    for _ in range(2):
        ok(ada.delete("/players/me/data/streak"), 204)
    refused(read(ada, "streak"), 404, "not_found")
    assert ok(put(ada, "streak", "3", version=0))["version"] == 1


@pytest.mark.parametrize(
    "value",
    ["", "  a \r\n\tb\n", '{"a": [1]}', "null", "e\u0301\u202e\ufeff", "\x01" * 4096, "🎲" * 1024],
    ids=lambda value: ascii(value[:8]),
)
def test_a_value_comes_back_exactly_however_it_is_sent(ada, value):
    bodies = {
        "escaped": {"content": json.dumps({"value": value})},
        "form": {"data": {"value": value}},
        "multipart": {"files": {"value": (None, value)}},
    }
    for key, body in bodies.items():
        ok(ada.put(f"/players/me/data/{key}", **body))
    assert [entry["value"] for entry in ada.results("/players/me/data")] == [value] * 3


@pytest.mark.parametrize("value", [None, 3, True, ["a"], {"a": 1}])
def test_only_a_string_is_a_value(ada, value):
    assert "Use a string" in faults(put(ada, "k", value))["value"]
    assert not DataEntry.objects.exists()


def test_a_value_is_measured_in_bytes(ada):
    ok(put(ada, "k", "é" * 2048))
    for value in ("é" * 2048 + "a", "a" * 4097):
        assert codes(put(ada, "k", value)) == {"value": "too_long"}
    refused(put(ada, "k", "a" * 33_000), 413, "body_too_large")


@pytest.mark.parametrize("method", ["GET", "PUT", "DELETE"])
def test_a_bad_key_is_named(ada, method):
    for key in ("a b", "é", "a/b", "a%0A", "%00", "%2E", "%2E%2E"):
        assert codes(ada.request(method, f"/players/me/data/{key}")) == {"key": "invalid"}
    assert codes(ada.request(method, f"/players/me/data/{'k' * 65}")) == {"key": "too_long"}


def test_keys_keep_their_case_and_are_listed_in_ascii_order(ada):
    keys = ["-a", "...", "0", "B", "_c", "a", "a.json", "b", "k" * 64]
    for key in reversed(keys):
        ok(put(ada, key, key))
    assert [entry["value"] for entry in ada.results("/players/me/data")] == keys
    first = ok(ada.get("/players/me/data?limit=5"))
    rest = ok(ada.get("/players/me/data", params={"limit": 4, "cursor": first["next_cursor"]}))
    assert [entry["key"] for entry in first["results"] + rest["results"]] == keys
    assert rest["next_cursor"] is None


def test_there_is_room_for_sixteen_keys_on_one_page(ada):
    for number in range(16):
        ok(put(ada, number, ""))
    assert codes(put(ada, "more", "")) == {"key": "too_many"}
    assert ok(put(ada, "0", "changed"))["version"] == 2
    assert len(ada.results("/players/me/data")) == 16
    ok(ada.delete("/players/me/data/0"), 204)
    ok(put(ada, "more", ""))


def test_a_version_applies_only_to_itself_and_a_resend_is_safe(ada, travel):
    refused(put(ada, "k", "", version=1), 409, "stale_version")
    first = ok(put(ada, "k", "", version=0))
    travel(minutes=1)
    for version in (0, 1, 7, None):
        assert ok(put(ada, "k", "", version=version)) == first
    for version in (0, 2):
        assert refused(put(ada, "k", "b", version=version), 409, "stale_version")["game"] is None
    second = ok(put(ada, "k", "b", version=1))
    assert (second["version"], second["updated_at"] > first["updated_at"]) == (2, True)


def test_it_is_one_players_own_and_is_erased_with_them(ada, bob, anyone):
    ok(put(ada, "k", "Ada's"))
    refused(read(anyone, "k"), 401, "unauthenticated")
    refused(read(bob, "k"), 404, "not_found")
    ok(bob.delete("/players/me/data/k"), 204)
    ok(put(bob, "k", "Bob's", version=0))
    assert ok(read(ada, "k"))["value"] == "Ada's"
    ok(ada.delete("/players/me"), 204)
    assert DataEntry.objects.get().value == "Bob's"
