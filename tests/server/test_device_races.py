"""A player's data and push tokens, raced on two instances. CI also runs these on PostgreSQL."""

from functools import partial

import pytest

from tests.client import at_once, codes, ok
from tests.server.instances import assert_no_deadlock, count, on_both, wait_for_erasures
from tests.steps import describe, put

pytestmark = pytest.mark.slow

TRIES = 10


def test_of_two_devices_that_write_one_version_one_wins(instances):
    phone, tablet = on_both(instances)
    for version in range(TRIES):
        answers = at_once(
            partial(put, phone, "k", f"phone {version}", version=version),
            partial(put, tablet, "k", f"tablet {version}", version=version),
        )
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert (ok(won)["version"], ok(lost, 409)["code"]) == (version + 1, "stale_version")
        assert phone.results("/players/me/data") == [won.json()]


def test_the_sixteenth_and_seventeenth_key_at_once(instances):
    phone, tablet = on_both(instances)
    for number in range(15):
        ok(put(phone, number, ""))
    for _ in range(TRIES):
        answers = at_once(partial(put, phone, "a", ""), partial(put, tablet, "b", ""))
        won, lost = sorted(answers, key=lambda answer: answer.status_code)
        assert codes(lost) == {"key": "too_many"}
        assert len(phone.results("/players/me/data")) == 16
        ok(phone.delete(f"/players/me/data/{ok(won)['key']}"), 204)


def test_two_players_set_one_push_token_and_then_swap_two(instances):
    players = [server.guest() for server in instances]

    def race(*push_tokens):
        pairs = zip(players, push_tokens, strict=True)
        for answer in at_once(*(partial(describe, who, push_token=one) for who, one in pairs)):
            ok(answer)
        return [player.results("/tokens")[0]["push_token"] for player in players]

    for number in range(TRIES):
        assert sorted(race(f"phone {number}", f"phone {number}")) == ["", f"phone {number}"]
        assert race("a", "b") == ["a", "b"]
        assert race("b", "a") == ["b", "a"]
    assert_no_deadlock(instances)


def test_an_erasure_against_a_write_and_against_taking_its_push_token(instances):
    bob = instances[1].guest()
    for number in range(TRIES):
        phone, tablet = on_both(instances)
        ok(describe(phone, push_token=f"shared {number}"))
        erased, written, taken = at_once(
            partial(phone.delete, "/players/me"),
            partial(put, tablet, "left-behind", ""),
            partial(describe, bob, push_token=f"shared {number}"),
        )
        assert (erased.status_code, taken.status_code) == (204, 200)
        assert written.status_code in (200, 401)
        wait_for_erasures(instances)
        records = f"games_safeguard WHERE kind = 'push_token' AND holder = '{phone.me['id']}'"
        assert count(instances, records) == 0
    assert count(instances, "games_dataentry WHERE key = 'left-behind'") == 0
    assert_no_deadlock(instances)
