from tests.client import ok, refused


def test_undo_takes_back_the_move_with_its_reply(ada):
    before = ada.play(ada.create(), 0)
    game = ok(ada.change(ada.play(before, 1), "undo"))
    assert (game["moves"], game["version"]) == (before["moves"], 3)


def test_in_a_local_game_undo_takes_back_one_move(ada):
    game = ok(ada.change(ada.play(ada.create(mode="local"), 0, 1), "undo"))
    assert (game["board"], game["turn"]) == ("X--------", "O")


def test_there_is_no_second_roll_of_the_dice(ada):
    game = ada.create(difficulty="beginner")
    replies = set()
    for _ in range(8):
        replies.add(ada.play(game, 4)["board"])
        ok(ada.change(game, "undo"))
    assert len(replies) == 1


def test_the_computers_opening_stays(ada):
    for fields in ({"mark": "O"}, {"mark": "X"}, {"mode": "local"}):
        game = ada.create(**fields)
        assert refused(ada.change(game, "undo"), 409, "nothing_to_undo")["game"] == game


def test_with_a_version_a_resent_undo_acts_once(ada):
    game = ok(ada.change(ada.play(ada.create(), 0, 1), "undo", version=2))
    assert ok(ada.change(game, "undo", version=2)) == game


def test_a_finished_round_is_final(ada):
    game = ada.win()
    refused(ada.change(game, "undo"), 409, "game_over")
    assert (ada.read(game), ada.tally()) == (game, (1, 0, 0))


def test_a_remote_game_has_no_undo(ada, bob):
    refused(ada.change(ada.host(bob, 0), "undo"), 409, "wrong_mode")
