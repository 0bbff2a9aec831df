"""The database itself refuses impossible records."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import F, ProtectedError
from django.utils import timezone

from games.models import Game, Player, Round, Score

IMPOSSIBLE_PLAY = [
    *[{"mode": "online"}, {"mode": "local"}, {"difficulty": None}],
    *[{"winner": None}, {"winner": "Z"}, {"ending": None}, {"ending": "full_board"}],
]
IMPOSSIBLE = [
    *[(model, change) for model in (Game, Round) for change in IMPOSSIBLE_PLAY],
    *[(Game, {"status": status}) for status in ("in_progress", "drawn", "lost")],
    *[(Game, {field: None}) for field in ("owner", "seed")],
    *[(Game, {"guest": F("owner")}), (Game, {"owner_mark": "Z"}), (Game, {"round": 0})],
    *[(Game, {"version": -1}), (Game, {"invite": "A"}), (Game, {"rematch_offered_by": "X"})],
    *[(Round, {"number": 0}), (Score, {"wins": -1})],
]


@pytest.mark.parametrize(("model", "change"), IMPOSSIBLE, ids=str)
def test_an_impossible_record_is_refused(ada, model, change):
    ada.win()
    with pytest.raises(IntegrityError):
        model.objects.update(**change)


@pytest.mark.parametrize(
    "change",
    [
        *[{"guest": F("owner")}, {"owner": None, "guest": None}, {"status": "waiting"}],
        *[{"turn_seconds": 4}, {"turn_seconds": None}, {"invite": None}],
        {"rematch_offered_by": "X"},
        {"status": "won", "winner": "X", "ending": "timeout", "deadline": timezone.now()},
    ],
)
def test_an_impossible_remote_game_is_refused(ada, bob, change):
    ada.host(bob)
    with pytest.raises(IntegrityError):
        Game.objects.update(**change)


@pytest.mark.parametrize("model", [Round, Score])
def test_a_round_or_a_score_exists_once(ada, model):
    ada.win()
    twin = model.objects.get()
    twin.pk = None
    with pytest.raises(IntegrityError):
        twin.save()


def test_a_seated_player_cannot_be_deleted_behind_the_games_back(ada):
    ada.create()
    with pytest.raises(ProtectedError):
        Player.objects.all().delete()


@pytest.mark.parametrize(
    ("model", "change"),
    [
        *[(model, {"difficulty": "best"}) for model in (Game, Round)],
        (Round, {"variant": "gomoku", "difficulty": "master"}),
        (Score, {"opponent": "local"}),
    ],
    ids=str,
)
def test_validation_knows_the_opponents_which_a_variant_may_add_to(ada, model, change):
    ada.win()
    model.objects.update(**change)
    with pytest.raises(ValidationError, match=r"difficulty|opponent"):
        model.objects.get().full_clean()
