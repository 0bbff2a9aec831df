"""Describing a device. tests/jobs/test_webhooks.py has what the webhooks make of it."""

import json

import pytest

from games.models import Safeguard, Token
from games.words import WordList
from tests.client import codes, ok, refused
from tests.steps import describe, new_device


def described(token):
    return token["label"], token["push_token"], token["language"]


def test_each_field_is_set_left_alone_or_cleared(ada):
    (token,) = ada.results("/tokens")
    assert described(token) == ("", "", "")
    fields = {"label": "Phone", "push_token": ' {"endpoint": "é"}\n', "language": "fr-CA"}
    assert ok(describe(ada, **fields)) == token | fields
    assert ok(describe(ada)) == ok(describe(ada, **dict.fromkeys(fields))) == token | fields
    assert ada.results("/tokens") == [token | fields]
    assert ok(describe(ada, label="")) == token | fields | {"label": ""}
    assert ok(ada.patch("/tokens/current", data=dict.fromkeys(fields, ""))) == token


def test_a_player_describes_any_of_their_tokens_and_no_other(ada, bob, connect):
    tablet = new_device(ada, connect())
    path = f"/tokens/{ok(describe(tablet))['id'].upper()}"
    refused(bob.patch(path, json={"label": "Mine"}), 404, "not_found")
    assert ok(ada.patch(path, json={"label": "Tablet"}))["current"] is False
    assert [token["label"] for token in ada.results("/tokens")] == ["Tablet", ""]


def test_a_device_signs_itself_out_as_current(ada, connect):
    refused(ada.delete("/tokens/current"), 409, "last_token")
    tablet = new_device(ada, connect())
    ok(tablet.delete("/tokens/current"), 204)
    refused(tablet.get("/tokens"), 401, "unauthenticated")
    assert [token["current"] for token in ada.results("/tokens")] == [True]


def test_a_label_is_cleaned_as_a_name_but_no_word_is_banned(ada, settings):
    settings.BANNED_WORDS = WordList(["rat"])
    assert ok(describe(ada, label=" Big\trat\u202e\x07 "))["label"] == "Big rat"


@pytest.mark.parametrize(
    ("sent", "stored"),
    [
        ("en", "en"),
        (" fr_CA ", "fr-CA"),
        ("zh-Hant-TW", "zh-Hant-TW"),
        ("es-419", "es-419"),
        ("zh_CN_#Hans", "zh-CN"),
        ("en_US@rg=gbzzzz", "en-US"),
        ("en_US.UTF-8", "en-US"),
    ],
)
def test_a_language_is_taken_as_a_phone_gives_it(ada, sent, stored):
    assert ok(describe(ada, language=sent))["language"] == stored


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("language", "French", "invalid"),
        ("language", "fr-CA,fr;q=0.9", "invalid"),
        ("language", "@", "invalid"),
        ("label", "x" * 41, "too_long"),
        ("push_token", "x" * 2049, "too_long"),
        ("push_token", {"endpoint": "x"}, "invalid"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_field_changes_nothing(ada, field, value, code):
    assert codes(describe(ada, **{"label": "Phone", field: value})) == {field: code}
    assert described(ok(describe(ada))) == ("", "", "")


def test_the_longest_push_token_fits_however_it_is_escaped(ada):
    longest = "".join(chr(0x20000 + 7 * number) for number in range(2048))
    answer = ada.patch("/tokens/current", content=json.dumps({"push_token": longest}))
    assert ok(answer)["push_token"] == longest


def test_a_push_token_belongs_to_whoever_set_it_last(ada, bob, connect):
    devices = [ada, new_device(ada, connect()), bob]
    for holder in [*devices, ada]:
        ok(describe(holder, push_token="phone", language="fr"))
        held = [ok(describe(device))["push_token"] for device in devices]
        assert held == ["phone" if device is holder else "" for device in devices]
    assert ok(describe(bob))["language"] == "fr"


def test_nothing_of_a_device_outlives_its_player(ada):
    ok(describe(ada, push_token="secret"))
    assert "secret" not in str(Safeguard.objects.values())
    ok(ada.delete("/players/me"), 204)
    assert not Token.objects.exists()
    assert Safeguard.objects.get().kind == "erasure"
