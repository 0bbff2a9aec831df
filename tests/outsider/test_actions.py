"""What `@action` does for any rule. test_recipes.py follows the docs' whole recipe for one."""

from datetime import timedelta

import pytest

from games import play
from games.actions import action
from games.models import ChangeType, Game, Mode, Player
from games.refusals import Refusal


@action("label a game", modes=[Mode.COMPUTER])
def label(game, player, *, text):
    game.seed = game.seed // 2 + len(text)


@action("take more time", modes=[Mode.REMOTE], makes=[ChangeType.CLOCK_EXTENDED])
def notes_nothing(game, player):
    game.deadline += timedelta(minutes=1)


@action("move and leave", modes=[Mode.REMOTE], makes=[ChangeType.LEFT])
def notes_too_early(game, player):
    game.note(ChangeType.LEFT)
    play.play_square(game, player, 8)


@pytest.mark.parametrize(("rule", "noted"), [(notes_nothing, "None"), (notes_too_early, "moved")])
def test_a_rule_that_does_not_note_its_change_fails_and_saves_nothing(ada, bob, rule, noted):
    created = ada.host(bob, 4, 0)
    with pytest.raises(RuntimeError, match=f"noted {noted}, .* End the rule with game.note"):
        rule(game_id=created["id"], player=Player.objects.get(name="Ada"))
    assert ada.read(created) == created


@pytest.mark.parametrize("text", ["short", "long " * 100])
def test_a_rule_that_changes_only_its_own_field_is_safe_to_resend(ada, text):
    request = {
        "game_id": ada.create(seed=10**6)["id"],
        "player": Player.objects.get(),
        "version": 0,
    }
    first = label(**request, text=text)
    label(**request, text=text)
    assert Game.objects.values_list("version", "seed").get() == (1, first.seed)
    with pytest.raises(Refusal, match="version 1"):
        label(**request, text=text + "!")


def test_a_note_takes_only_a_kind_of_change_that_is_declared():
    game = Game()
    game.note(ChangeType.LEFT.value)
    with pytest.raises(ValueError, match="not a valid ChangeType"):
        game.note("nudged")
