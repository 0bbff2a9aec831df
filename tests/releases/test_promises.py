"""Each folder here holds what one released commit wrote and promised. Today must honour it all."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

import pytest
import yaml

from tests.client import eventually, ok, refused
from tests.follower import Follower, versions
from tests.provider import CLAIMS, id_token
from tests.releases.loading import RELEASES, load
from tests.servers import Installation
from tests.steps import keyed

PROSE = {"description", "summary", "example", "examples", "info"}
# A request may come to allow more, and an answer to have more.
LOOSER = {"maximum": int.__le__, "maxLength": int.__le__, "minimum": int.__ge__}
LONG_CLOCKS = (
    "SELECT id, awaited FROM games_game WHERE deadline IS NOT NULL AND turn_seconds >= 3600"
)
WARNINGS = "SELECT game_id, player_id FROM games_event WHERE type = 'turn.expiring'"

HAS_NO_ACCOUNTS = "a54094b"
HAS_ONE_PROVIDER = "7aece1b"
HAS_MODERATION = "f41e92e"  # It also has named providers, and is the last to store no issuers.
HAS_ISSUERS = "f5b80c7"


def for_releases(*names):
    folders = [Path(__file__).with_name(name) for name in names]
    return pytest.mark.parametrize("release", folders, ids=names)


for_every_release = for_releases(*(folder.name for folder in RELEASES))


def losses(old, new, at=""):
    """Where `new` lacks or alters something in `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            loss
            for key in old
            for loss in (
                losses(old[key], new[key], f"{at}/{key}") if key in new else [f"{at}/{key}"]
            )
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for pair in zip(old, new, strict=True) for loss in losses(*pair, at)]
    return [] if old == new else [at]


def has_become_a_string(old, new, at):
    """Whether an input that was an enum, a date or an id is now text. Its old values still fit."""
    is_input = "/parameters/" in at or "Request/properties/" in at
    is_plain_text = new.get("type") == "string" and not {"enum", "format"} & new.keys()
    was_narrower = bool({"$ref", "allOf", "format"} & old.keys())
    return is_input and is_plain_text and was_narrower


def breaks(old, new, at=""):
    """What a client generated from the old schema would trip over in the new one."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return losses(old, new, at)
    if has_become_a_string(old, new, at):
        return []
    found, named = [], at.endswith("/properties")
    for key in old.keys() | new.keys():
        was, now, here = old.get(key), new.get(key), f"{at}/{key}"
        if named:
            found += breaks(was, now, here) if was else []
        elif key == "parameters":
            before, after = ({one["name"]: one for one in side or []} for side in (was, now))
            found += breaks(before, after, here)
            found += [here for name in after.keys() - before.keys() if after[name].get("required")]
        elif key == "required" and isinstance(was or now, list):
            fewer, more = (now, was) if at.endswith("Request") else (was, now)
            found += [] if set(fewer or []) <= set(more or []) else [here]
        elif key in LOOSER and was is not None:
            found += [] if now is None or LOOSER[key](was, now) else [here]
        elif key in ("nullable", "readOnly", "security", *LOOSER):
            found += [] if was == now else [here]
        elif key not in PROSE and was is not None:
            found += breaks(was, now, here)
    return found


@pytest.fixture
def old(tmp_path):
    """As `installation`, but not left to CI: this promise is worth its seconds in `make test`."""
    with Installation(tmp_path) as installation:
        yield installation


@for_every_release
def test_its_data_is_migrated_and_read_whole(release, old, receiver):
    load(release, old)
    sign_in = providers(NOUGHTS_JWT=CLAIMS["iss"], NOUGHTS_JWT_APPLE="apple")
    server = old.serve("serve", "--workers", "1", **receiver.env, **sign_in)
    # This player was suspended, and others now see a suspended player's name as empty.
    recorded = json.loads((release / "answers.json").read_text().replace('"Stranger 4"', '""'))
    players = [server.client(headers={"Authorization": f"Bearer {token}"}) for token in recorded]
    for player, answers in zip(players, recorded.values(), strict=True):
        assert losses(answers, {path: ok(player.get(path)) for path in answers}) == []

    assert_games_say_who_did_what(release, players)
    assert_keys_still_give_their_games(release, players)
    assert_accounts_sign_in_as_before(release, server, recorded)

    inboxes = [ok(player.get("/inbox"))["games"] for player in players]
    assert [[game["board"] for game in games] for games in inboxes[:3]] == [
        ["XXXOO----"],
        ["O---X----"],
        [],
    ]

    with old.database() as database:
        names = database.execute("SELECT name, folded_name FROM games_player").fetchall()
        clocks = database.execute(LONG_CLOCKS).fetchall()
        warnings = database.execute(WARNINGS).fetchall()
        stamps = database.execute("SELECT stamp FROM games_feed").fetchall()
    assert ("Zoë 🎲", "zoe") in names
    assert [name for name, folded in names if " " in folded] == []
    assert sorted(warnings) == sorted(clocks) != []

    apps = [Follower(player) for player in players]
    for app in apps:
        assert versions(app.games.values()) == versions(app.player.results("/games", mode="remote"))
        # A cursor with no stamp would outlive the restore of an earlier backup of that release.
        player_id = ok(app.player.get("/players/me"))["id"].replace("-", "")
        assert not app.games or (app.cursor.removeprefix(player_id),) in stamps

    for player, answers in zip(players, recorded.values(), strict=True):
        for finished in answers["/rounds"]["results"]:
            game = player.read({"id": finished["game_id"]})
            reviewed = ok(player.get(f"/games/{game['id']}/rounds/{finished['number']}"))
            assert [move["square"] for move in reviewed["moves"]] == finished["squares"]
            if game["remote"] and game["round"] == 1:
                assert reviewed["rating_change"] == game["remote"]["rating_change"]

    # And play goes on.
    for player, answers in zip(players, recorded.values(), strict=True):
        for game in answers["/games"]["results"]:
            for square in game["legal_squares"][:1]:
                after = player.play(game, square)
                assert after["version"] == game["version"] + 1
                assert after["moves"][: len(game["moves"])] == game["moves"]
        player.win()
        assert player.tally()[0] == answers["/scores"]["wins"] + 1
    for app in apps:
        app.news()
        assert versions(app.games.values()) == versions(app.player.results("/games", mode="remote"))


def assert_games_say_who_did_what(release, players):
    changes = []
    for player in players:
        games = reversed(player.results("/games", mode="remote"))
        changes.append([tuple((one["remote"]["last_change"] or {}).values()) for one in games])

    ada, bob, *_ = changes
    assert ada == [("created", "you"), ("rematch_offered", "opponent"), ("moved", "you")]
    assert bob == [("rematch_offered", "you"), ("moved", "opponent"), ("left", "opponent")]
    for cy in changes[3:4]:  # Only the later releases were recorded with this player.
        assert cy == [
            ("created", "you"),
            ("joined", "opponent"),
            ("moved", "opponent"),
            ("resigned", "you"),
            ("aborted", "opponent"),
            ("timed_out", "opponent"),
            ("rematch_offered", "opponent"),
            ("rematch_started", "you"),
            # Earlier releases did not store whether an offer was declined or withdrawn.
            ("rematch_declined", "you") if release.name == HAS_ISSUERS else (),
            ("rematch_withdrawn", None),
            ("timed_out", "opponent"),
            ("joined", "opponent"),
        ]


def assert_keys_still_give_their_games(release, players):
    ada, *_, flo = players
    (invite,) = ada.results("/games", status="waiting")
    assert ok(keyed(ada, "/games", "k", mode="remote"), 201) == invite
    refused(keyed(ada, "/games", "k", mode="remote", mark="O"), 422, "idempotency_key_reused")
    if release.name == HAS_ISSUERS:  # It is the first with challenges, each sent with a key.
        challenges = [game for game in flo.results("/games") if not game["ending"]]
        for key, game in zip(("accept", "block", "none"), challenges, strict=True):
            opponent_id = game["remote"]["opponent_player"]["id"]
            assert (
                ok(keyed(flo, "/games", key, mode="remote", opponent_id=opponent_id), 201) == game
            )


@pytest.mark.slow
@for_releases(HAS_ISSUERS)
def test_the_keys_of_games_in_other_modes_carry_over(release, old):
    """Only remote games were recorded with keys, so these are added as that release stored them."""
    load(release, old)
    token, answers = next(iter(json.loads((release / "answers.json").read_text()).items()))
    ids = {game["mode"]: game["id"] for game in answers["/games"]["results"]}
    with old.database() as database:
        for mode, stored in [("computer", "medium X 7 None"), ("local", "None X None None")]:
            database.execute(
                f"UPDATE games_game SET idempotency_key = '{mode}', "
                f"created_with = '{mode} {stored}' WHERE id = '{UUID(ids[mode]).hex}'"
            )
    ada = old.serve("serve", "--workers", "1").client(headers={"Authorization": f"Bearer {token}"})
    resent = keyed(ada, "/games", "computer", difficulty="medium", seed=7)
    assert ok(resent, 201)["id"] == ids["computer"]
    assert ok(keyed(ada, "/games", "local", mode="local"), 201)["id"] == ids["local"]


def assert_accounts_sign_in_as_before(release, server, recorded):
    """The unnamed provider's account keeps its player, beside a named provider's."""
    if release.name == HAS_NO_ACCOUNTS:
        return
    selves = [answers["/players/me"] for answers in recorded.values()]
    accounts = [player for player in selves if player["account_id"]]
    client = server.client()
    tokens = [id_token("HS256", key="s" * 32, iss=iss) for iss in (CLAIMS["iss"], "apple")]
    same, other = (ok(client.post("/tokens", json={"id_token": one}), 201) for one in tokens)
    assert (same["id"], same["account_provider"]) == (accounts[0]["id"], None)
    assert other["id"] != same["id"]


def record_erasures(database, condition):
    """Returns how many players meet the condition."""
    ids = database.execute(f"SELECT id FROM games_player WHERE {condition}").fetchall()
    database.executemany(
        "INSERT INTO games_safeguard (id, kind, holder, subject, stands, details, decided_at) "
        "VALUES (?, 'erasure', ?, '', 1, '{}', '2030-01-01 00:00:00')",
        [[one, str(UUID(one))] for (one,) in ids],
    )
    return len(ids)


def providers(**issuers_by_prefix):
    env = {}
    for prefix, issuer in issuers_by_prefix.items():
        env |= {
            f"{prefix}_SECRET": "s" * 32,
            f"{prefix}_ISSUER": issuer,
            f"{prefix}_AUDIENCE": "app",
        }
    return env


@pytest.mark.slow
@for_releases(HAS_ONE_PROVIDER, HAS_MODERATION)
def test_its_accounts_are_bound_to_their_issuers_at_the_upgrade(release, old):
    load(release, old)
    old.succeed("migrate", **providers(NOUGHTS_JWT="first,moved", NOUGHTS_JWT_APPLE="apple"))
    with old.database() as database:
        query = "SELECT account_provider, id FROM games_player WHERE account_id = 'account-1'"
        stored = {name: str(UUID(str(id))) for name, id in database.execute(query).fetchall()}

    def ids_signed_in(env, *issuers):
        server = old.serve("serve", "--workers", "1", **env)
        tokens = [id_token("HS256", key="s" * 32, iss=issuer) for issuer in issuers]
        answers = [server.client().post("/tokens", json={"id_token": one}) for one in tokens]
        server.kill()
        return [ok(answer, 201)["id"] for answer in answers]

    # Nobody has signed in since the upgrade when both names are pointed at other providers.
    repointed = providers(NOUGHTS_JWT="stranger", NOUGHTS_JWT_APPLE="another")
    assert not set(ids_signed_in(repointed, "stranger", "another")) & set(stored.values())
    renamed = providers(NOUGHTS_JWT_OWN="moved", NOUGHTS_JWT_IOS="apple")
    unnamed, named = ids_signed_in(renamed, "moved", "apple")
    assert unnamed == stored[None] != named
    if release.name == HAS_MODERATION:
        assert named == stored["apple"]


@for_releases(HAS_NO_ACCOUNTS, HAS_MODERATION)
def test_its_backup_keeps_the_issuers_of_the_upgrade_when_it_is_restored(
    release, sqlite_installation
):
    old = sqlite_installation
    load(release, old)
    shutil.copy(old.database_file, old.folder / "backup")
    old.succeed("migrate", **providers(NOUGHTS_JWT="first"))
    repointed = providers(NOUGHTS_JWT="stranger")
    old.succeed("restore", "backup", **repointed)
    old.succeed("migrate", **repointed)
    with old.database() as database:
        issuers = database.execute("SELECT issuer FROM games_account").fetchall()
    assert issuers == ([] if release.name == HAS_NO_ACCOUNTS else [("first",)])

    old.database_file.unlink()
    printed = old.succeed("restore", "backup", **repointed)
    assert ("known only by a provider's name" in printed) == bool(issuers)


@for_releases(HAS_NO_ACCOUNTS, HAS_MODERATION)
def test_the_advice_on_accounts_known_by_name_mends_them(release, sqlite_installation):
    old = sqlite_installation
    load(release, old)
    shutil.copy(old.database_file, old.folder / "backup")
    advice = old.succeed("restore", "backup", **providers(NOUGHTS_JWT="stranger"))
    with old.database() as database:
        record_erasures(database, "account_id IS NULL LIMIT 1")

    as_they_were = providers(NOUGHTS_JWT="first", NOUGHTS_JWT_APPLE="apple")
    printed = old.succeed("restore", "backup", "--rebind-accounts", **as_they_were)
    with old.database() as database:
        query = "SELECT issuer FROM games_account WHERE issuer != 'apple'"
        issuers = database.execute(query).fetchall()
    assert issuers == ([] if release.name == HAS_NO_ACCOUNTS else [("first",)])
    assert ("--rebind-accounts" in advice) == bool(issuers)
    assert "--rebind-accounts" not in printed
    assert "players erased: 1" in printed


@for_releases(HAS_MODERATION)
def test_rebinding_is_refused_where_it_could_mend_nothing(release, sqlite_installation):
    old = sqlite_installation
    load(release, old)
    shutil.copy(old.database_file, old.folder / "backup")
    old.succeed("migrate", **providers(NOUGHTS_JWT="first"))
    old.succeed("backup", "newer")

    for file, why in [
        ("backup", "needs the NOUGHTS_JWT variables"),
        ("newer", "knows its issuers"),
    ]:
        refusal = old.run("restore", file, "--rebind-accounts")
        assert refusal.returncode == 1
        assert why in refusal.stderr
    with old.database() as database:
        assert database.execute("SELECT issuer FROM games_account").fetchall() == [("first",)]


@pytest.mark.parametrize("suspended", [False, True])
@for_releases(HAS_MODERATION)
def test_a_restore_warns_of_an_erased_account_only_if_it_leaves_a_suspension(
    release, sqlite_installation, suspended
):
    old = sqlite_installation
    load(release, old)
    with old.database() as database:
        database.execute("UPDATE games_player SET suspended = ?", [suspended])
    shutil.copy(old.database_file, old.folder / "backup")
    old.succeed("migrate")  # With no provider set, every account is known only by a name.
    with old.database() as database:
        erased = record_erasures(database, "account_id IS NOT NULL")
    printed = old.succeed("restore", "backup", **providers(NOUGHTS_JWT="stranger"))
    assert f"players erased: {erased}" in printed
    assert ("known only by a provider's name" in printed) == suspended


@pytest.mark.parametrize(
    "in_backup",
    [
        pytest.param("suspended = 0", id="suspended after the backup"),
        pytest.param("suspended = 1", id="suspended before the backup"),
        pytest.param("suspended = 1, account_id = NULL", id="suspended guest who linked later"),
    ],
)
@for_releases(HAS_MODERATION)
def test_rebinding_leaves_a_suspension_with_its_account(release, sqlite_installation, in_backup):
    old = sqlite_installation
    load(release, old)
    shutil.copy(old.database_file, old.folder / "backup")
    with closing(sqlite3.connect(old.folder / "backup")) as backup:
        backup.executescript(f"UPDATE games_player SET {in_backup}")
    as_they_were = providers(NOUGHTS_JWT="first", NOUGHTS_JWT_APPLE="apple")
    old.succeed("migrate", **as_they_were)
    suspend_and_erase = (
        "from games.players import erasure;"
        "Player.objects.update(suspended=True);"
        "erasure.delete(player=Player.objects.get(accounts__issuer='first'))"
    )
    old.succeed("shell", "-c", suspend_and_erase, **as_they_were)

    def hashes():
        with old.database() as database:
            return database.execute("SELECT hash FROM games_suspendedaccount").fetchall()

    (right_hash,) = hashes()
    old.succeed("restore", "backup", **providers(NOUGHTS_JWT="stranger"))
    old.succeed("restore", "backup", "--rebind-accounts", **as_they_were)
    assert hashes() == [right_hash]


@pytest.mark.slow
@for_releases(HAS_NO_ACCOUNTS, HAS_MODERATION)
def test_the_upgrade_forgets_mistyped_names_and_costs_no_clock(release, old):
    load(release, old)
    with old.database() as database:
        database.execute(
            "UPDATE games_game SET updated_at = '2020-01-01 00:00:00', deadline = "
            "CASE WHEN deadline IS NULL THEN deadline ELSE '2020-01-02 00:00:00' END"
        )
        old.succeed("migrate")
        old.succeed("prune")  # This would commit any timeout that it could.
        running = "SELECT last_change_type FROM games_game WHERE deadline IS NOT NULL"
        clocks = len(database.execute(running).fetchall())
        old.serve("serve", "--workers", "1")
        assert clocks > 0
        eventually(lambda: database.execute(running).fetchall() == [("clock_extended",)] * clocks)

        for table in ("axes_accessattempt", "axes_accessfailurelog"):
            names = {name for (name,) in database.execute(f"SELECT username FROM {table}")}
            assert names == ({"moderator", None} if release.name == HAS_MODERATION else set())
        assert not database.execute("SELECT id FROM games_token WHERE used_at IS NULL").fetchall()


def with_responses_in_place(schema):
    """A client cannot tell whether an operation's response is written out or referred to."""
    shared = schema["components"]["responses"]
    for path in schema["paths"].values():
        for operation in path.values():
            for status, response in operation["responses"].items():
                if "$ref" in response:
                    operation["responses"][status] = shared[response["$ref"].rpartition("/")[2]]
    return schema


@for_every_release
def test_the_schema_has_only_grown(release, anyone):
    released = with_responses_in_place(yaml.safe_load((release / "openapi.yaml").read_text()))
    today = with_responses_in_place(ok(anyone.get("/openapi.json")))
    assert breaks(released, today) == []

    # And the check itself sees a loss.
    types = today["components"]["schemas"]
    del types["Game"]["properties"]["turn"]
    types["MoveRequest"]["required"].append("version")
    types["Mark"]["enum"].append("Y")
    assert len(breaks(released, today)) == 3
