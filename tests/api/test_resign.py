from tests.client import ok, refused


def test_resigning_to_the_computer_is_one_loss(ada):
    game = ok(ada.change(ada.create(mark="O"), "resign", version=0))
    assert (game["status"], game["winner"], game["ending"]) == ("won", "X", "resignation")
    assert ok(ada.change(game, "resign", version=0)) == game
    refused(ada.change(game, "resign"), 409, "game_over")
    assert ada.tally() == (0, 1, 0)


def test_a_remote_player_may_resign_out_of_turn(ada, bob):
    before = ada.host(bob, 0, 1)
    game = ok(bob.change(before, "resign", version=before["version"]))
    assert (game["winner"], game["remote"]["deadline"]) == ("X", None)
    assert (ada.tally(), bob.tally()) == ((1, 0, 0), (0, 1, 0))
    # The same request from the other player is not a repeat.
    refused(ada.change(before, "resign", version=before["version"]), 409, "stale_version")


def test_a_local_game_cannot_be_resigned(ada):
    refused(ada.change(ada.create(mode="local"), "resign"), 409, "wrong_mode")
