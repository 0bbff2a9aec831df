import pytest

from tests.client import X_WINS, faults, ok, refused


@pytest.mark.parametrize("squares", [(), (0,)])
def test_an_abandoned_round_is_neither_recorded_nor_scored(ada, squares):
    before = ada.play(ada.create(), *squares)
    game = ok(ada.change(before, "restart"))
    assert (game["id"], game["round"], game["board"]) == (before["id"], 2, "---------")
    assert game["version"] == before["version"] + 1
    assert (ada.results("/rounds"), ada.tally()) == ([], (0, 0, 0))


def test_a_restart_after_the_end_keeps_the_result_and_the_choices(ada):
    game = ok(ada.change(ada.win(), "restart"))
    assert (game["status"], game["winner"], game["ending"]) == ("in_progress", None, None)
    assert (game["difficulty"], game["you"], ada.tally()) == ("medium", "X", (1, 0, 0))


def test_another_difficulty_or_mark_lasts_until_changed(ada):
    game = ada.create(difficulty="easy")
    for fields in ({"difficulty": "newell_simon", "mark": "O"}, {"mark": None}):
        game = ok(ada.change(game, "restart", **fields))
        assert (game["difficulty"], game["you"], game["board"]) == (
            "newell_simon",
            "O",
            "----X----",
        )


@pytest.mark.parametrize("mode", ["local", "remote"])
def test_difficulty_and_mark_fit_only_the_computer(ada, mode):
    response = ada.change(ada.create(mode=mode), "restart", difficulty="easy", mark="O")
    assert list(faults(response)) == ["difficulty", "mark"]


def test_with_a_version_a_resent_restart_acts_once(ada):
    game = ok(ada.change(ada.create(), "restart", version=0, mark="O"))
    assert ok(ada.change(game, "restart", version=0, mark="o")) == game
    refused(ada.change(game, "restart", version=0, mark="X"), 409, "stale_version")
    assert ok(ada.change(game, "restart"))["round"] == 3


def test_a_rematch_needs_a_finished_round(ada, bob):
    refused(ada.change(ada.host(bob), "restart"), 409, "round_in_progress")


@pytest.mark.parametrize("versions_behind", [0, 1])
def test_a_rematch_takes_both_players_and_swaps_their_marks(ada, bob, versions_behind):
    ended = ada.host(bob, *X_WINS)
    offer = ok(ada.change(ended, "restart", version=ended["version"]))
    assert (offer["status"], offer["remote"]["rematch_offered_by"]) == ("won", "X")
    assert offer["version"] == ended["version"] + 1
    for version in (None, ended["version"], offer["version"]):
        assert ok(ada.change(ended, "restart", version=version)) == offer
    refused(bob.change(ended, "restart", version=offer["version"] - 2), 409, "stale_version")

    game = ok(bob.change(ended, "restart", version=offer["version"] - versions_behind))
    assert (game["round"], game["you"], ada.read(game)["you"]) == (2, "X", "O")
    assert (game["remote"]["rematch_offered_by"], game["remote"]["deadline"]) == (None, None)
