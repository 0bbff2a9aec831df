"""Play through a generated SDK: python play.py http://127.0.0.1:8000"""

import sys
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID, uuid4

from noughts_api_client import AuthenticatedClient, Client, models
from noughts_api_client.api.analysis import get_position
from noughts_api_client.api.changes import get_changes
from noughts_api_client.api.games import (
    cancel_rematch,
    create_game,
    delete_game,
    join_game,
    make_move,
    restart_game,
    wait_for_change,
)
from noughts_api_client.api.inbox import get_inbox
from noughts_api_client.api.players import create_player
from noughts_api_client.api.scores import get_scores

ROOT = sys.argv[1]


def guest() -> AuthenticatedClient:
    player = create_player.sync(client=Client(ROOT))
    assert isinstance(player, models.NewPlayer), player
    return AuthenticatedClient(ROOT, token=player.token, timeout=35)  # longer than a wait


def a_game(answer: object) -> models.Game:
    assert isinstance(answer, models.Game), answer
    return answer


def play_out(me: AuthenticatedClient, game: models.Game) -> models.Game:
    """Follow the coach's hints until the round ends. One loop serves every mode."""
    while game.ending is None:
        if game.legal_squares:
            position = get_position.sync(game.board, client=me)
            assert isinstance(position, models.Position), position
            assert position.hint
            move = models.MoveRequest(square=position.hint.square, version=game.version)
            game = a_game(make_move.sync(game.id, client=me, body=move))
        else:
            game = a_game(wait_for_change.sync(game.id, client=me, after=game.version))
    return game


def follow(me: AuthenticatedClient, games: dict[UUID, models.Game], cursor: str) -> str:
    """Waits for the feed's next answer and applies it. Returns the cursor to ask with next."""
    changes = get_changes.sync(client=me, after=cursor)
    assert isinstance(changes, models.Changes), changes
    if changes.reset:
        games.clear()
    games.update({game.id: game for game in changes.games})
    for removed in changes.removed:
        games.pop(removed.id, None)
    return changes.cursor


me, friend = guest(), guest()

choices = models.CreateGameRequest(difficulty=models.DifficultyName.MASTER)
game = a_game(create_game.sync(client=me, body=choices, idempotency_key=str(uuid4())))
print("Computer:", play_out(me, game).message)

refusal = make_move.sync(game.id, client=me, body=models.MoveRequest(square=0, version=0))
if isinstance(refusal, models.Problem) and refusal.game:
    print("Refused:", refusal.status, refusal.code, "at version", refusal.game.version)

game = a_game(create_game.sync(client=me, body=models.CreateGameRequest(mode=models.Mode.REMOTE)))
assert game.remote
assert game.remote.invite
joined = a_game(join_game.sync(client=friend, body=models.JoinRequest(game.remote.invite)))
with ThreadPoolExecutor() as devices:
    mine, theirs = devices.map(play_out, [me, friend], [game, joined])
print("Friend:", mine.message)

spare = a_game(create_game.sync(client=me, body=models.CreateGameRequest(mode=models.Mode.REMOTE)))
home_screen: dict[UUID, models.Game] = {}
cursor = follow(me, home_screen, "")
print("Feed:", len(home_screen), "games")
delete_game.sync_detailed(spare.id, client=me)
restart_game.sync(game.id, client=friend)
follow(me, home_screen, cursor)
for listed in home_screen.values():
    assert listed.remote
    assert listed.remote.last_change
    print("Feed:", listed.remote.last_change.type_, "by", listed.remote.last_change.by)

inbox = get_inbox.sync(client=me)
assert isinstance(inbox, models.Inbox), inbox
print("Inbox:", len(inbox.games), "offer of a rematch")
a_game(cancel_rematch.sync(inbox.games[0].id, client=me))

scores = get_scores.sync(client=me)
assert isinstance(scores, models.Scores), scores
print("Played:", scores.played, "Draws:", scores.draws)
