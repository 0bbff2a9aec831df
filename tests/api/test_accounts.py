import time
from functools import partial

import jwt
import pytest

from games.api import signing_keys
from games.models import Player
from noughts_api.providers import Provider, issuers
from tests.client import at_once, eventually, faults, ok, refused
from tests.provider import CLAIMS, id_token, providing, public_jwk

pytestmark = pytest.mark.usefixtures("provider")

SECRET = "s" * 32
# The claims that each provider documents, beside `iat` and `exp`.
PROVIDERS = {
    "firebase": {
        "algorithm": "RS256",
        "iss": "https://securetoken.google.com/my-project",
        "aud": "my-project",
        "sub": "Zx8kP2mQ7bN4vC1aS9dF6gH3jK50",
        "auth_time": 1,
        "firebase": {"sign_in_provider": "password"},
    },
    "supabase": {
        "algorithm": "ES256",
        "iss": "https://my-project.supabase.co/auth/v1",
        "aud": "authenticated",
        "sub": "123e4567-e89b-12d3-a456-426614174000",
        "role": "authenticated",
    },
    "auth0": {
        "algorithm": "RS256",
        "iss": "https://my-tenant.auth0.com/",
        "aud": ["my-client", "https://my-tenant.auth0.com/userinfo"],
        "sub": "google-oauth2|1234",
    },
    "apple": {
        "algorithm": "RS256",
        "iss": "https://appleid.apple.com",
        "aud": "com.example.app",
        "sub": "001234.0123456789abcdef.1234",
        "nonce_supported": True,
    },
}


def configure(settings, **parts):
    settings.JWT_PROVIDERS = [settings.JWT_PROVIDERS[0]._replace(**parts)]


def sign_in(client, token):
    return client.post("/tokens", json={"id_token": token})


def link(player, token):
    return player.post("/players/me/account", json={"id_token": token})


@pytest.mark.parametrize("claims", PROVIDERS.values(), ids=PROVIDERS)
def test_each_providers_token_signs_in_to_one_player(anyone, settings, provider, claims):
    audiences = ["my-project", "authenticated", "my-client", "com.example.app"]
    configure(settings, issuers=[claims["iss"]], audiences=audiences)
    token = id_token(kid=claims["algorithm"], **claims)
    first, second = (ok(sign_in(anyone, token), 201) for _ in "12")
    assert (first["account_id"], first["id"], provider.fetches) == (claims["sub"], second["id"], 1)
    assert first["token"] != second["token"]


def test_a_guest_signs_up_and_a_reinstall_signs_in(ada, bob, anyone):
    game = ada.host(bob)
    assert ada.me["account_id"] is None
    assert ok(link(ada, id_token())) == ok(link(ada, id_token())) == ok(ada.get("/players/me"))
    assert ok(sign_in(anyone, id_token()), 201)["id"] == ada.me["id"]
    assert CLAIMS["sub"] not in str(bob.read(game))
    refused(link(bob, id_token()), 409, "account_in_use")
    refused(link(ada, id_token(sub="another")), 409, "already_linked")
    ok(ada.delete("/players/me"), 204)
    assert ok(link(bob, id_token()))["account_id"] == CLAIMS["sub"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"expires_in": -90}, "expired"),
        ({"nbf": 2**40}, "not valid yet"),
        ({"iss": "https://issuer"}, "issuer"),
        ({"aud": "other"}, "audience"),
        *(({claim: None}, f'"{claim}"') for claim in ("exp", "sub", "aud", "iss")),
        *(({"sub": sub}, "sub") for sub in ("", "a" * 256, "a\0", 7)),
        ({"kid": "unknown"}, "kid"),
        ({"algorithm": "none"}, "algorithm"),
        ({"algorithm": "HS256", "key": SECRET}, "algorithm"),
        ({"algorithm": "ES256", "kid": "RS256"}, "algorithm"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_token_is_a_400_with_its_cause(ada, fault, cause):
    for send in (sign_in, link):
        assert cause in faults(send(ada, id_token(**fault)))["id_token"].lower()
    assert list(Player.objects.values_list("account_id")) == [(None,)]


def test_a_forged_or_garbled_token(anyone):
    head, _, signature = id_token().split(".")
    forged = ".".join([head, id_token(sub="victim").split(".")[1], signature])
    assert "signature" in faults(sign_in(anyone, forged))["id_token"]
    assert "well-formed" in faults(sign_in(anyone, "zoë"))["id_token"]


def test_clocks_may_differ_by_a_minute(anyone):
    ok(sign_in(anyone, id_token(expires_in=-30, iat=int(time.time()) + 30)), 201)


def test_a_shared_secret_or_no_set_up(anyone, settings):
    configure(settings, jwks_url="", secret=SECRET)
    ok(sign_in(anyone, id_token("HS256", key=SECRET)), 201)
    assert "algorithm" in faults(sign_in(anyone, id_token()))["id_token"]
    settings.JWT_PROVIDERS = []
    assert "not set up" in faults(sign_in(anyone, id_token()))["id_token"]


def test_a_published_secret_is_no_key(anyone, provider):
    provider.keys = [jwt.algorithms.HMACAlgorithm.to_jwk(SECRET, as_dict=True) | {"kid": "k"}]
    assert "public" in faults(sign_in(anyone, id_token("HS256", "k", SECRET)))["id_token"]


def test_rotated_keys_are_fetched_but_not_for_every_unknown_id(anyone, provider, monkeypatch):
    for number in range(5):
        faults(sign_in(anyone, id_token(kid=str(number))))
    assert provider.fetches == 1
    provider.keys, clock = [public_jwk("ES256", "new")], time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 6)
    ok(sign_in(anyone, id_token(kid="new")), 201)
    assert provider.fetches == 2


@pytest.mark.parametrize(("status", "body"), [(500, b""), (200, b"<html>")])
def test_keys_that_cannot_be_fetched_are_a_503(anyone, provider, monkeypatch, status, body):
    provider.status, provider.body, now = status, body, time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    for _ in range(3):
        refused(sign_in(anyone, id_token()), 503, "unavailable")
    assert provider.fetches == 1
    now += 1
    provider.status, provider.body = 200, None
    ok(sign_in(anyone, id_token()), 201)


@pytest.mark.django_db(transaction=True)
def test_racing_first_sign_ins_make_one_player(anyone):
    answers = at_once(*[partial(sign_in, anyone, id_token())] * 8)
    assert {ok(answer, 201)["id"] for answer in answers} == {str(Player.objects.get().id)}


def test_first_sign_ins_and_wrong_codes_are_limited(anyone, limit):
    limit("signup", 1)
    assert [sign_in(anyone, id_token(sub=sub)).status_code for sub in "aab"] == [201, 201, 429]
    limit("address", 2)
    guess = partial(anyone.post, "/tokens", json={"link_code": "wrong"})
    assert [guess().status_code for _ in range(3)] == [404, 404, 429]


def test_a_slow_provider_delays_only_sign_ins(installation, provider):
    env = {"NOUGHTS_JWT_ISSUER": CLAIMS["iss"], "NOUGHTS_JWT_AUDIENCE": "web, app"}
    server = installation.serve("serve", "--workers", "1", NOUGHTS_JWT_JWKS_URL=provider.url, **env)
    guests = [server.guest() for _ in range(5)]
    provider.awake.clear()

    def play_meanwhile():
        eventually(lambda: provider.fetches)
        server.guest().win()
        provider.awake.set()

    links = (partial(link, one, id_token(sub=one.me["id"])) for one in guests)
    assert {answer.status_code for answer in at_once(play_meanwhile, *links)[1:]} == {200}


@pytest.fixture
def apple(settings):
    with providing() as apple:
        apple.keys = [public_jwk("ES256", "apple")]
        named = Provider("apple", apple.url, "", ["https://apple"], ["ios"])
        settings.JWT_PROVIDERS = [*settings.JWT_PROVIDERS, named]
        apple.token = partial(id_token, kid="apple", iss="https://apple", aud="ios")
        yield apple


def test_two_providers_never_reach_each_others_players(ada, anyone, apple):
    unnamed, named = (ok(sign_in(anyone, token), 201) for token in (id_token(), apple.token()))
    assert unnamed["id"] != named["id"] == ok(sign_in(anyone, apple.token()), 201)["id"]
    assert [(one["account_id"], one["account_provider"]) for one in (unnamed, named)] == [
        ("account-1", None),
        ("account-1", "apple"),
    ]
    for token, variable in [
        (apple.token(kid="ES256"), "NOUGHTS_JWT_APPLE_JWKS_URL"),
        (id_token(kid="apple"), "NOUGHTS_JWT_JWKS_URL"),
        (apple.token(aud="app"), "NOUGHTS_JWT_APPLE_AUDIENCE"),
    ]:
        assert variable in faults(sign_in(anyone, token))["id_token"]
    refused(link(ada, apple.token()), 409, "account_in_use")
    assert ok(link(ada, apple.token(sub="ada")))["account_provider"] == "apple"
    refused(link(ada, id_token(sub="ada")), 409, "already_linked")


def test_the_unnamed_provider_is_optional(anyone, apple, settings):
    settings.JWT_PROVIDERS = settings.JWT_PROVIDERS[1:]
    ok(sign_in(anyone, apple.token()), 201)
    assert "issuer" in faults(sign_in(anyone, id_token()))["id_token"]


def test_both_of_googles_issuers_are_one_account(anyone, settings):
    configure(settings, issuers=issuers("https://accounts.google.com, accounts.google.com"))
    spellings = ("https://accounts.google.com", "accounts.google.com")
    assert len({ok(sign_in(anyone, id_token(iss=iss)), 201)["id"] for iss in spellings}) == 1


def test_an_empty_key_set_is_named_in_the_log_and_not_retried_for_ever(anyone, provider, caplog):
    provider.keys = []
    assert "kid" in faults(sign_in(anyone, id_token("HS256", key=SECRET)))["id_token"]
    assert "empty" in caplog.text
    assert "NOUGHTS_JWT_SECRET" in caplog.text


def test_the_last_good_keys_serve_for_a_day(anyone, provider, monkeypatch):
    ok(sign_in(anyone, id_token()), 201)
    provider.status, began = 500, time.monotonic()
    for hours, status, fetches in [(1, 201, 2), (1, 201, 2), (23, 201, 3), (25, 503, 4)]:
        monkeypatch.setattr(time, "monotonic", lambda hours=hours: began + 3600 * hours)
        assert (sign_in(anyone, id_token()).status_code, provider.fetches) == (status, fetches)


@pytest.mark.django_db(transaction=True)
def test_an_old_key_serves_while_a_fetch_hangs(anyone, provider, monkeypatch):
    ok(sign_in(anyone, id_token()), 201)
    monkeypatch.setattr(signing_keys, "FRESH_SECONDS", 0)
    provider.awake.clear()

    def sign_in_meanwhile():
        eventually(lambda: provider.fetches == 2)
        ok(sign_in(anyone, id_token()), 201)
        assert signing_keys._by_url[provider.url].fetching.locked()
        provider.awake.set()

    at_once(partial(sign_in, anyone, id_token()), sign_in_meanwhile)
