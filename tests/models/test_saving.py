"""Whoever saves or deletes a game gets what a request gets, and gets it once."""

import pickle
from datetime import timedelta
from functools import partial
from uuid import UUID

import pytest
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import F
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.forms import modelform_factory
from django.test.utils import isolate_apps

from games import play
from games.admin.base import RecordAdmin
from games.jobs import timeouts
from games.models import (
    AbortCharge,
    Block,
    ChangeType,
    Ending,
    Event,
    Game,
    Player,
    Rating,
    Round,
    Score,
    StaleGame,
    Status,
)
from noughts_api.config import Rate
from tests.client import X_WINS, at_once, ok, refused
from tests.receiver import payloads
from tests.steps import LONG_AGO


@pytest.fixture(autouse=True)
def webhooks(settings):
    settings.WEBHOOK_URL = "http://127.0.0.1/"  # Events are stored, and nothing here sends them.


@pytest.fixture
def listen():
    """Connects a receiver of one of Game's signals, until the test ends."""
    connected = []

    def connect(signal, receiver):
        def receive(instance, **details):
            receiver(instance, **details)

        signal.connect(receive, Game)
        connected.append((signal, receive))

    yield connect
    for signal, receive in connected:
        signal.disconnect(receive, Game)


def count_events(kind):
    return Event.objects.filter(type=kind).count()


def failing_once():
    """Returns a receiver that raises RuntimeError the first time, and does nothing after that."""
    failures = [RuntimeError()]

    def receiver(game, **_):
        if failures:
            raise failures.pop()

    return receiver


def assert_won_once(game, winner, loser):
    assert (winner.tally(), loser.tally()) == ((1, 0, 0), (0, 1, 0))
    assert sorted(Rating.objects.values_list("rating", "played")) == [(1484, 1), (1516, 1)]
    assert [one["rating_change"] for one in winner.results("/rounds")] == [16]
    assert winner.read(game)["remote"]["rating_change"] == 16
    assert count_events("round.ended") == 2


@pytest.mark.parametrize(
    ("read", "options"),
    [
        (Game.objects.all(), {}),
        (Game.objects.all(), {"update_fields": ["status", "winner", "ending"]}),
        (Game.objects.select_related("owner"), {"force_update": True}),
        (Game.objects.defer("created_at"), {}),
    ],
    ids=["plain", "update_fields", "force_update", "defer a field that is not one of play"],
)
def test_a_command_that_ends_a_rated_game_records_it_once(ada, bob, read, options):
    created, x, o = ada.meet(bob, 4, 0)
    game = read.get()
    game.end(Ending.RESIGNATION, winner="X")
    game.save(**options)
    game.save()
    assert_won_once(created, winner=x, loser=o)
    assert x.read(created)["remote"]["last_change"] == {"type": "resigned", "by": "opponent"}
    assert x.read(created)["version"] == game.version == 4


def test_a_saved_move_restarts_the_clock_and_can_win(ada, bob, travel):
    created, x, o = ada.meet(bob, *X_WINS[:3])
    game = Game.objects.get()
    deadline = game.deadline
    travel(seconds=10)
    game.moves += [X_WINS[3]]
    game.save()
    assert game.deadline >= deadline + timedelta(seconds=10)
    assert [one["id"] for one in ok(x.get("/inbox"))["games"]] == [created["id"]]
    assert count_events("turn.started") == 5
    game.moves += [X_WINS[4]]
    game.save()
    assert_won_once(created, winner=x, loser=o)


def test_a_saved_move_gets_the_computers_reply(ada):
    created = ada.create(difficulty="medium", seed=7)
    game = Game.objects.get()
    game.moves += [0]
    game.save()
    assert ada.read(created)["board"] == "X---O----"


def assign_the_seat(game, player):
    game.guest_id = player.id
    game.status = Status.IN_PROGRESS


@pytest.mark.parametrize("seat", [Game.join, assign_the_seat])
def test_seating_a_player_takes_a_search_out_of_the_queue(ada, bob, guest, seat):
    search = ada.match()
    game = Game.objects.get()
    seat(game, Player.objects.get(name="Bob"))
    game.save()
    remote = bob.read(search)["remote"]
    assert (remote["last_change"]["type"], bool(remote["deadline"])) == ("joined", True)
    assert guest().match()["status"] == "waiting"


def test_a_game_that_is_created_finished_is_recorded(ada):
    owner = Player.objects.get()
    Game.objects.create(owner=owner, mode="local", squares="03142")
    assert [one["winner"] for one in ada.results("/rounds")] == ["X"]


def test_a_copy_and_a_game_from_bulk_create_can_be_saved(ada):
    (game,) = Game.objects.bulk_create([Game(owner=Player.objects.get(), mode="local")])
    game.refresh_from_db()
    game.moves = X_WINS
    game.save()
    game.pk = None
    game.save()
    assert (Game.objects.count(), Round.objects.count()) == (2, 2)


def test_a_longer_clock_is_a_new_version_but_no_new_turn(ada, bob):
    created = ada.host(bob, 4, 0)
    game = Game.objects.get()
    game.deadline += timedelta(hours=1)
    game.save()
    extended = ada.read(created)
    assert extended["version"] == created["version"] + 1
    assert extended["remote"]["last_change"] == {"type": "clock_extended", "by": None}
    turns = Event.objects.exclude(type="turn.expiring")
    sent = [payload["data"] for payload in payloads(turns).values()]
    assert len(sent) == 3
    assert [one["deadline"] for one in sent if not one["superseded"]] == [
        extended["remote"]["deadline"]
    ]


def test_raising_the_version_wakes_a_wait(ada, bob):
    created = ada.host(bob)
    game = Game.objects.get()
    game.version += 1
    game.save()
    woken = ok(bob.wait(created))
    assert (woken["version"], woken["remote"]["last_change"]) == (created["version"] + 1, None)


def test_update_fields_leaves_unnamed_changes_unsaved(ada, bob):
    ada.host(bob, 4, 0)
    game = Game.objects.get()
    game.end(Ending.RESIGNATION, winner="X")
    game.created_at = LONG_AGO
    game.save(update_fields=(name for name in ["created_at"]))
    assert Game.objects.values_list("created_at", "ending").get() == (LONG_AGO, None)
    assert not Round.objects.exists()
    game.save()
    assert Round.objects.count() == 1
    with pytest.raises(ValueError, match="nonsense"):
        game.save(update_fields=["nonsense"])


@pytest.mark.parametrize(
    ("squares", "change", "why"),
    [
        (X_WINS, {"winner": "O"}, "is final"),
        (X_WINS, {"status": "in_progress", "ending": None, "winner": None}, "is final"),
        (X_WINS, {"owner_mark": "O"}, "is final"),
        (X_WINS, {"difficulty": "easy"}, "is final"),
        ((4,), {"moves": [4, 4]}, "not legal"),
        ((4,), {"moves": [*X_WINS, 8]}, "not legal"),
        ((4,), {"moves": [4, 12]}, "0 to 8"),
        ((4,), {"squares": "4x"}, "not legal"),
        ((4,), {"round": 0}, "earlier round"),
        (X_WINS, {"round": 2, "moves": []}, "count twice"),
        (X_WINS, {"round": 2, "status": "in_progress", "ending": None}, "count twice"),
        ((4,), {"status": "drawn", "ending": "resignation"}, "needs a winner"),
        ((4,), {"status": "won", "ending": "full_board", "winner": "X"}, "has no winner"),
    ],
)
def test_an_impossible_change_is_refused_and_changes_nothing(ada, bob, squares, change, why):
    created = ada.host(bob, *squares)
    game = Game.objects.get()

    def change_and_save():
        for name, value in change.items():
            setattr(game, name, value)
        game.save()

    with pytest.raises(ValidationError, match=why):
        change_and_save()
    assert ada.read(created) == created


def test_a_game_changes_hands_only_while_it_has_no_rounds_of_somebody_elses(ada, bob):
    created = ada.create()
    game = Game.objects.get()
    game.owner_id = UUID(bob.me["id"])
    game.save()
    for action in ("resign", "restart"):
        ok(bob.change(created, action))
        game.refresh_from_db()
        game.owner_id = UUID(ada.me["id"])
        with pytest.raises(ValidationError, match="change hands"):
            game.save()


def test_the_players_of_a_finished_round_cannot_swap_seats(ada, bob):
    ada.host(bob, *X_WINS)
    game = Game.objects.get()
    game.owner_id, game.guest_id = game.guest_id, game.owner_id
    with pytest.raises(ValidationError, match="change hands"):
        game.save()


def test_a_new_difficulty_leaves_the_reasons_for_earlier_moves(ada):
    before = ada.play(ada.create(difficulty="hard"), 0)
    game = Game.objects.get()
    game.difficulty = "easy"
    game.save()
    after = ada.play(before, before["legal_squares"][0])
    assert after["moves"][:2] == before["moves"]
    assert before["moves"][1]["reason"] != "random"  # That is what `easy` would have said.


def test_the_next_round_keeps_nothing_of_the_last(ada, bob):
    created, x, _ = ada.meet(bob, *X_WINS)
    ok(x.change(created, "restart"))
    game = Game.objects.get()
    game.begin_next_round()
    game.save()
    remote = x.read(created)["remote"]
    assert (remote["rating_change"], remote["rematch_offered_by"]) == (None, None)
    assert (bool(remote["deadline"]), x.tally()) == (True, (1, 0, 0))


def test_a_new_round_loses_no_result_and_needs_both_players(ada, bob):
    ada.host(bob, 4, 0)
    ada.create(mode="remote")
    playing, waiting = Game.objects.order_by("status")
    playing.end(Ending.RESIGNATION, winner="X")
    with pytest.raises(ValidationError, match="Save the game first"):
        playing.begin_next_round()
    waiting.begin_next_round()
    with pytest.raises(ValidationError, match="both players"):
        waiting.save()


def test_an_expression_works_each_time_in_a_field_that_is_not_one_of_play(ada):
    ada.create(seed=0)
    game = Game.objects.get()
    for _ in range(3):
        game.seed = F("seed") + 1
        game.save()
    assert Game.objects.get(seed=3).seed == game.seed


@pytest.mark.parametrize(
    ("name", "more"), [("version", 1), ("deadline", timedelta(hours=1))], ids=str
)
def test_an_expression_in_a_field_of_play_is_refused(ada, bob, name, more):
    created = ada.host(bob, 4, 0)
    game = Game.objects.get()
    setattr(game, name, F(name) + more)
    with pytest.raises(ValueError, match=f"Game.{name} needs a value"):
        game.save()
    assert ada.read(created) == created


@pytest.mark.parametrize(
    ("answers", "change", "declines"),
    [("Bob", "rematch_declined", 1), ("Ada", "rematch_withdrawn", 0)],
)
def test_an_offer_that_is_cleared_by_a_player_is_declined_or_withdrawn(
    ada, bob, answers, change, declines
):
    created = ok(ada.change(ada.host(bob, *X_WINS), "restart"))
    game = Game.objects.get()
    game.rematch_offered_by = None
    game.save(by=Player.objects.get(name=answers))
    by = "you" if answers == "Ada" else "opponent"
    assert ada.read(created)["remote"]["last_change"] == {"type": change, "by": by}
    assert count_events("rematch.declined") == declines


@pytest.mark.parametrize(
    ("squares", "assigned", "change", "event"),
    [
        ((4,), {"squares": "40"}, ("moved", "opponent"), "turn.started"),
        (X_WINS[:4], {"squares": "03142"}, ("moved", "you"), "round.ended"),
        (X_WINS, {"rematch_offered_by": "X"}, ("rematch_offered", "you"), "rematch.offered"),
    ],
)
def test_a_change_that_is_assigned_is_told_too(ada, bob, squares, assigned, change, event):
    created = ada.host(bob, *squares)
    Event.objects.all().delete()
    game = Game.objects.get()
    vars(game).update(assigned)
    game.save()
    assert tuple(ada.read(created)["remote"]["last_change"].values()) == change
    assert count_events(event) > 0


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.end(Ending.RESIGNATION, winner="X"),
        lambda game: game.offer_rematch(game.owner),
        lambda game: (setattr(game, "moves", [4, 0, 8]), game.refresh_from_db(fields=["squares"])),
        lambda game: (setattr(game, "moves", [4, 0, 8]), setattr(game, "moves", [4, 0])),
    ],
    ids=["the same ending", "the same offer", "a move that is refreshed", "a move taken back"],
)
def test_a_method_that_changes_nothing_makes_no_version(ada, bob, change):
    created = ada.host(bob, 4, 0)
    ok(bob.change(created, "resign"))
    offered = ok(ada.change(created, "restart"))
    game = Game.objects.get()
    change(game)
    game.save()
    assert ada.read(created) == offered


def test_a_method_refuses_what_cannot_happen_in_mid_round(ada, bob):
    created = ada.host(bob, 4, 0)
    game = Game.objects.get()
    for method in (game.join, game.offer_rematch, game.accept_rematch):
        with pytest.raises(ValidationError):
            method(game.guest)
    game.cancel_rematch(by=game.guest)
    game.save()
    assert ada.read(created) == created


def test_update_fields_writes_a_named_field_even_if_it_looks_unchanged(ada):
    ada.create(seed=1)
    game = Game.objects.get()
    Game.objects.update(seed=2)
    game.save()
    assert Game.objects.get().seed == 2
    game.save(update_fields=["seed"])
    assert Game.objects.get().seed == 1


def test_a_receiver_that_changes_nothing_makes_no_save_fail(ada, listen):
    ada.play(ada.create(mode="local"), *X_WINS)
    listen(pre_save, lambda game, **_: None)
    game = Game.objects.get()
    game.begin_next_round()
    game.moves = [3, 0, 4, 1, 5]
    game.save()
    assert Round.objects.count() == 2


def test_a_note_that_a_receiver_makes_is_the_change(ada, bob, listen):
    created = ok(ada.change(ada.host(bob, *X_WINS), "restart"))
    listen(pre_save, lambda game, **_: game.note(ChangeType.CLOCK_EXTENDED))
    Game.objects.get().save()
    assert ada.read(created)["remote"]["last_change"]["type"] == "clock_extended"
    assert count_events("rematch.offered") == 1


def test_a_receiver_cannot_take_back_a_move_that_the_rules_have_seen(ada, bob, listen):
    created = ada.host(bob, *X_WINS[:-1])
    listen(pre_save, lambda game, **_: setattr(game, "moves", X_WINS[:-1]))
    game = Game.objects.get()
    game.moves = X_WINS
    with pytest.raises(ValueError, match="cannot take a move back"):
        game.save()
    assert ada.read(created) == created


def test_an_offer_that_a_receiver_undoes_leaves_nobody_awaited(ada, bob, listen):
    ada.host(bob, *X_WINS)
    listen(pre_save, lambda game, **_: game.refresh_from_db(fields=["rematch_offered_by"]))
    game = Game.objects.get()
    game.offer_rematch(game.owner)
    game.save()
    assert ok(bob.get("/inbox"))["games"] == []


def test_a_move_that_a_receiver_saves_first_is_one_version(ada, bob, listen):
    created, saved = ada.host(bob), []

    def save_once(game, **_):
        if not saved:
            saved.append(game)
            game.save()

    listen(pre_save, save_once)
    game = Game.objects.get()
    game.moves += [4]
    game.save()
    assert (game.version, game.last_change_type) == (created["version"] + 1, "moved")


def test_a_game_that_a_receiver_pickles_holds_no_player(ada, listen):
    created, pickles = ada.create(), []
    listen(post_save, lambda game, **_: pickles.append(pickle.dumps(game)))
    ada.play(created, 0)
    assert [b"Ada" in one for one in pickles] == [False]


def test_refreshing_an_unchanged_field_keeps_the_note(ada, bob):
    created = ada.host(bob, *X_WINS)
    game = Game.objects.get()
    game.begin_next_round()
    game.refresh_from_db(fields=["guest"])
    game.save()
    assert ada.read(created)["remote"]["last_change"]["type"] == "rematch_started"


def test_a_note_is_saved_once_and_is_forgotten_when_the_game_is_read_again(ada, bob):
    created = ada.host(bob, *X_WINS)
    game = Game.objects.get()
    game.offer_rematch(game.owner)
    game.refresh_from_db()
    game.save()
    assert ada.read(created) == created
    game.offer_rematch(game.owner)
    game.save()
    game.save()
    assert (game.version, count_events("rematch.offered")) == (created["version"] + 1, 1)


def test_a_related_object_must_be_saved_but_may_be_assigned_first(ada):
    ada.create(mode="remote", mark="O")
    game, newcomer = Game.objects.get(), Player(id=None)
    game.guest, game.status = newcomer, Status.IN_PROGRESS
    with pytest.raises(ValueError, match="unsaved related object 'guest'"):
        game.save()
    newcomer.save()
    game.save()
    assert Game.objects.get().guest == newcomer
    assert Game.objects.get().awaited == newcomer.id


def test_a_longer_clock_does_not_turn_a_no_show_into_a_charge(ada, bob, settings, travel):
    settings.ABORT_LIMIT = Rate(5, 3600)
    created, _, o = ada.meet(bob, turn_seconds=600)
    travel(minutes=2)
    game = Game.objects.get()
    game.deadline += timedelta(minutes=1)
    game.save()
    ok(o.change(created, "abort"))
    assert not AbortCharge.objects.exists()


def test_a_game_that_nobody_has_joined_cannot_be_ended(ada):
    ada.match()
    game = Game.objects.get()
    game.end(Ending.ABORTED, winner=None)
    with pytest.raises(ValidationError, match="Delete the game"):
        game.save()


def test_the_admins_own_form_records_a_result(ada, bob, admin_client, monkeypatch):
    created, x, o = ada.meet(bob, 4, 0)
    games = admin.site.get_model_admin(Game)
    monkeypatch.setattr(RecordAdmin, "has_change_permission", lambda *_: True)
    monkeypatch.setattr(games, "fields", ["status", "winner", "ending"])
    form = {"status": "won", "winner": "O", "ending": "resignation"}
    page = f"/admin/games/game/{created['id']}/change/"
    assert admin_client.post(page, form).status_code == 302
    assert "is final" in admin_client.post(page, form | {"winner": "X"}).text
    assert_won_once(created, winner=o, loser=x)
    assert x.read(created)["remote"]["last_change"] == {"type": "resigned", "by": "you"}


def test_a_form_that_showed_an_older_version_rewinds_no_move(ada, bob):
    ada.host(bob, 4, 0)
    form_class = modelform_factory(Game, fields=["squares", "version"])
    with pytest.raises(StaleGame):
        form_class({"squares": "4", "version": 2}, instance=Game.objects.get()).save()


# Signals


def test_every_version_sends_each_signal_once_whoever_makes_it(ada, bob, listen, travel):
    before, after = [], []
    listen(pre_save, lambda game, **_: before.append(game.id))
    listen(post_save, lambda game, created, **_: after.append((game.last_change_type, created)))
    game = ada.host(bob, 4, 0, turn_seconds=60)
    travel(minutes=2)
    timeouts.commit_due()
    ok(ada.change(game, "restart"))
    ok(bob.put(f"/blocks/{ada.me['id']}"), 204)
    ok(bob.delete("/players/me"), 204)
    changes = [
        "joined",
        "moved",
        "moved",
        "timed_out",
        "rematch_offered",
        "rematch_withdrawn",
        "left",
    ]
    assert after == [("created", True), *[(change, False) for change in changes]]
    assert len(before) == len(after) == ada.read(game)["version"] + 1


def test_a_move_against_the_computer_is_heard_as_django_would_send_it(ada, listen):
    created, heard = ada.create(), []
    listen(post_save, lambda game, signal, **details: heard.append((len(game.moves), details)))
    ada.play(created, 0)
    details = {"created": False, "raw": False, "update_fields": None, "using": "default"}
    assert heard == [(2, details | {"sender": Game})]


def test_post_save_finds_the_result_recorded(ada, bob, listen):
    game, x, _ = ada.meet(bob, *X_WINS[:-1])
    found = []
    listen(post_save, lambda game, **_: found.append((game.x_rating_change, game.rounds.count())))
    x.play(game, X_WINS[-1])
    assert found == [(16, 1)]


def test_what_receivers_set_is_saved_and_the_result_is_still_recorded_once(ada, bob, listen):
    def save_again(game, update_fields, **_):
        if update_fields is None:
            game.created_at += timedelta(days=1)
            game.save(update_fields=["created_at"])

    def set_a_field(game, update_fields, **_):
        if update_fields is None:
            game.created_at = LONG_AGO

    game, x, o = ada.meet(bob, *X_WINS[:-1])
    listen(pre_save, set_a_field)
    listen(post_save, save_again)
    assert x.play(game, X_WINS[-1])["version"] == 6
    assert Game.objects.get().created_at == LONG_AGO + timedelta(days=1)
    assert_won_once(game, winner=x, loser=o)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("squares", [X_WINS[:1], X_WINS])
def test_a_receiver_that_fails_undoes_the_save_which_can_be_tried_again(ada, listen, squares):
    ada.create(mode="local")
    game = Game.objects.get()
    listen(post_save, failing_once())
    game.moves = squares
    with pytest.raises(RuntimeError):
        game.save()
    assert (Game.objects.get().version, Round.objects.count()) == (0, 0)
    game.save()
    assert Game.objects.get().version == 1
    assert Round.objects.count() == (1 if squares == X_WINS else 0)


@pytest.mark.django_db(transaction=True)
def test_a_failed_creation_can_be_tried_again(ada, listen):
    game = Game(owner=Player.objects.get(), mode="local")
    listen(post_save, failing_once())
    with pytest.raises(RuntimeError):
        game.save()
    game.save()
    assert Game.objects.get() == game


def test_a_move_that_pre_save_adds_follows_the_rules(ada, listen):
    game = ada.play(ada.create(mode="local"), *X_WINS[:3])
    listen(pre_save, lambda game, **_: setattr(game, "moves", X_WINS))
    assert ada.play(game, X_WINS[3])["winner"] == Round.objects.get().winner == "X"


@pytest.mark.django_db(transaction=True)
def test_others_can_write_while_an_on_commit_hook_runs(ada, listen, settings):
    def push():
        written.extend(at_once(lambda: Player.objects.update(name="Pushed")))

    settings.LOCK_SECONDS = 0.5
    game, written = ada.create(), []
    listen(post_save, lambda game, **_: transaction.on_commit(push))
    ada.play(game, 0)
    assert written == [1]


@pytest.mark.django_db(transaction=True)
def test_a_change_is_not_repeated_because_a_hook_lost_a_race(ada, listen):
    def lose_a_race():
        raise StaleGame("Another game")

    game = ada.create(mode="local")
    listen(post_save, lambda game, **_: transaction.on_commit(lose_a_race))
    refused(ada.change(game, "restart"), 500, "internal_error")
    assert ada.read(game)["round"] == 2


def test_a_receiver_that_always_saves_a_stale_game_is_a_409_and_no_endless_loop(ada, listen):
    def save_a_stale_copy(game, **_):
        raise StaleGame(game)

    game = ada.create(mode="local")
    listen(post_save, save_a_stale_copy)
    refused(ada.change(game, "moves", square=0), 409, "stale_version")
    assert ada.read(game) == game


# Races


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("read", "write"),
    [
        (Game.objects.all(), Game.save),
        (Game.objects.all(), Game.delete),
    ],
    ids=["save", "delete"],
)
def test_a_stale_game_can_be_read_again_inside_a_transaction(ada, bob, read, write):
    created = ada.host(bob, 4)
    game = read.get()
    bob.play(created, 0)
    with transaction.atomic():
        game.end(Ending.RESIGNATION, winner="X")
        with pytest.raises(StaleGame):
            write(game)
        game = Game.objects.get()
        game.end(Ending.RESIGNATION, winner="X")
        game.save()
    assert Round.objects.get().moves == [4, 0]


@pytest.mark.django_db(transaction=True)
def test_of_racing_saves_one_ends_the_round(ada, bob, listen):
    created, x, o = ada.meet(bob, 4, 0)
    copies, heard = [Game.objects.get() for _ in range(6)], []
    listen(post_save, lambda game, **_: heard.append(game.version))

    def end_and_save(game):
        game.end(Ending.RESIGNATION, winner="X")
        try:
            game.save()
        except StaleGame:
            return "stale"

    outcomes = at_once(*(partial(end_and_save, game) for game in copies))
    assert outcomes.count("stale") == 5
    assert heard == [4]
    assert_won_once(created, winner=x, loser=o)


def test_a_stale_game_stays_stale_until_it_is_read_whole(ada, bob):
    created = ada.host(bob, 4)
    game = Game.objects.get()
    bob.play(created, 0)
    game.moves += [8]
    for attempt in (game.save, game.delete):
        with pytest.raises(StaleGame):
            attempt()
    game.refresh_from_db(fields=["version"])
    with pytest.raises(StaleGame):
        game.save()
    assert Game.objects.get().moves == [4, 0]


def test_a_failed_save_leaves_nothing_for_the_next_to_write(ada, bob):
    created = ada.host(bob)
    game = Game.objects.get()
    ada.play(created, 4)
    bob.play(created, 0)
    current = ada.read(created)
    game.moves = [8]
    with pytest.raises(StaleGame):
        game.save()
    game.moves, game.created_at = [], game.created_at.replace(microsecond=1)
    game.save()
    assert ok(ada.get("/inbox"))["games"] == [current]


@isolate_apps("games")
def test_a_proxy_model_is_guarded_too(ada):
    class Proxy(Game):
        class Meta:
            app_label, proxy = "games", True

    created = ada.create()
    game = Proxy.objects.get()
    ada.play(created, 0)
    with pytest.raises(StaleGame):
        game.delete()


def test_saving_a_deleted_game_does_not_bring_it_back(ada):
    created = ada.create(mode="local")
    moved, noted = Game.objects.get(), Game.objects.get()
    ok(ada.delete(f"/games/{created['id']}"), 204)
    moved.moves, noted.created_at = [0], LONG_AGO
    for game in (moved, noted):
        with pytest.raises(StaleGame):
            game.save()
    assert not Game.objects.exists()


# Deleting


@pytest.mark.parametrize(
    "delete",
    [
        lambda ada, game: Game.objects.get().delete(),
        lambda ada, game: Game.objects.all().delete(),
        lambda ada, game: ok(ada.delete(f"/games/{game['id']}"), 204),
        lambda ada, game: ok(ada.delete("/players/me"), 204),
    ],
    ids=["game", "queryset", "request", "erasure"],
)
def test_every_deletion_sends_each_signal_once(ada, listen, delete):
    game, heard = ada.create(mode="remote"), []
    for signal in (pre_delete, post_delete):
        listen(signal, lambda game, signal, **_: heard.append((signal, str(game.id))))
    delete(ada, game)
    assert heard == [(pre_delete, game["id"]), (post_delete, game["id"])]


def test_a_queryset_deletes_no_game_that_changed_after_it_was_read(ada):
    ada.create(mode="local")
    moves = [0]

    def move_after_the_read(execute, sql, *rest):
        if "LIMIT 1" in sql and moves:
            play.move(game_id=game.id, player=game.owner, square=moves.pop())
        return execute(sql, *rest)

    game = Game.objects.select_related("owner").get()
    with connection.execute_wrapper(move_after_the_read), pytest.raises(StaleGame):
        Game.objects.filter(squares="").delete()
    assert Game.objects.count() == 1
    assert not hasattr(Game.objects, "delete")


# Other models


@pytest.mark.parametrize("kind", [list, tuple, set, iter])
def test_a_players_update_fields_may_be_any_iterable(ada, kind):
    player = Player.objects.get()
    player.name = "Zoë"
    player.save(update_fields=kind(["name"]))
    assert Player.objects.values_list("name", "folded_name").get() == ("Zoë", "zoe")


@pytest.mark.django_db(transaction=True)
def test_bulk_create_gives_primary_keys(ada, bob):
    first, second = Player.objects.all()
    scores = Score.objects.bulk_create(
        Score(player=one, opponent="easy") for one in (first, second)
    )
    block = Block.objects.create(blocker=first, blocked=second)
    assert [score.pk for score in scores] == [one.scores.get().pk for one in (first, second)]
    assert block.pk == Block.objects.get().pk


@pytest.mark.django_db(transaction=True)
def test_a_write_that_returns_rows_has_committed_before_they_are_read(ada, bob):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_player SET name = name || '!' RETURNING name")
        assert at_once(Player.objects.filter(name__endswith="!").count) == [2]
        assert sorted([cursor.fetchone(), *cursor.fetchmany(5)]) == [("Ada!",), ("Bob!",)]
