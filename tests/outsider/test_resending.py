"""A POST that a developer adds with `@operation` honours an Idempotency-Key as ours do."""

from functools import partial

import pytest
from django.contrib.auth.models import Group
from drf_spectacular.generators import SchemaGenerator

from games.models import IdempotencyKey
from tests.client import at_once, ok, refused
from tests.steps import keyed

pytestmark = pytest.mark.urls("tests.outsider.urls")


def test_a_resend_gets_the_first_answer_although_its_fields_would_now_be_refused(ada):
    first, again = (keyed(ada, "/Clubs", name="Chess") for _ in range(2))
    assert ok(first, 201) == ok(again, 201) == {"id": Group.objects.get().id, "name": "Chess"}
    assert first.headers["Location"] == again.headers["Location"]
    assert ok(keyed(ada, "/Clubs", "another", name="Chess"), 400)["errors"][0]["code"] == "unique"
    refused(keyed(ada, "/Clubs", name="Go"), 422, "idempotency_key_reused")


def test_a_view_that_reads_its_own_input_is_compared_by_its_bytes(ada):
    assert ok(keyed(ada, "/LooseClubs", name="Chess")) == ok(
        keyed(ada, "/LooseClubs", name="Chess")
    )
    refused(keyed(ada, "/LooseClubs", name="Go"), 422, "idempotency_key_reused")
    assert Group.objects.count() == 1


@pytest.mark.parametrize(("name", "status"), [("raise", 409), ("return", 409), ("crash", 500)])
def test_a_failure_after_a_write_leaves_neither_the_write_nor_the_key(ada, name, status):
    assert keyed(ada, "/Clubs", name=name).status_code == status
    assert (Group.objects.count(), IdempotencyKey.objects.count()) == (0, 0)


@pytest.mark.django_db(transaction=True)
def test_copies_at_once_act_once(ada):
    answers = at_once(*[partial(keyed, ada, "/Clubs", name="Chess")] * 6)
    assert {ok(answer, 201)["id"] for answer in answers} == {Group.objects.get().id}


def test_a_game_is_sent_as_it_is_now_and_a_subclass_acts_once(ada):
    game = ok(keyed(ada, "/PracticeGames"), 201)
    moved = ada.play(game, 0)
    assert ok(keyed(ada, "/PracticeGames"), 201) == moved
    assert ada.results("/games") == [moved]


def test_an_answer_that_could_not_be_repeated_fails_loudly(ada, caplog):
    refused(keyed(ada, "/LooseClubs", name="text"), 500, "internal_error")
    assert ("must answer with JSON" in caplog.text, Group.objects.count()) == (True, 0)
    ok(keyed(ada, "/ForgetfulClubs"))
    refused(keyed(ada, "/ForgetfulClubs"), 500, "internal_error")
    assert ("Add repeat()" in caplog.text, Group.objects.count()) == (True, 1)


def test_an_empty_answer_is_repeated_with_its_own_status(ada):
    assert [keyed(ada, "/Clubs", name="quiet").status_code for _ in range(2)] == [204, 204]


def test_the_schema_says_so():
    post = SchemaGenerator().get_schema(public=True)["paths"]["/api/v1/Clubs"]["post"]
    assert [one["name"] for one in post["parameters"]] == ["Idempotency-Key"]
    assert "422" in post["responses"]
