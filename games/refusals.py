"""The ways in which the game says no, each with its sentence. A refusal has changed nothing."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.conf import settings

from games.engine.variants import VARIANTS
from games.faults import Fault
from games.models import MAX_DATA_KEYS, Game, Mode

API = f"{settings.URL_PREFIX}/api/v1"
MAX_LISTED_SQUARES = 25


class Refusal(Exception):
    """`code` is stable, `detail` says what would work, and `game` is the caller's, as it stands.

    `retry_after` is the number of seconds after which the same request would be accepted.
    """

    def __init__(
        self, code: str, detail: str, game: Game | None = None, *, retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.game = game
        self.retry_after = retry_after


class UnfitFields(Exception):
    """Fields that the game cannot use, each with the reason."""

    def __init__(self, errors: dict[str, Fault]) -> None:
        super().__init__(errors)
        self.errors = errors


class Reason(NamedTuple):
    """A refusal's code and sentence. The schema's examples of errors are made from these too."""

    code: str
    sentence: str

    def __call__(
        self, game: Game | None = None, *, retry_after: int | None = None, **blanks: object
    ) -> Refusal:
        """Returns the refusal to raise, with the sentence's blanks filled in."""
        return Refusal(self.code, self.sentence.format(**blanks), game, retry_after=retry_after)


# Playing

NO_SUCH_GAME = Reason("not_found", f"You have no game with this id. GET {API}/games lists yours.")
NO_SUCH_ROUND = Reason(
    "not_found", "This game has no such round. One that is unfinished or aborted is not recorded."
)
WRONG_MODE = Reason("wrong_mode", "You can {phrase} in a {modes} game, but not in a {mode} one.")
STALE_VERSION = Reason(
    "stale_version", "The game is at version {version}. Redraw it, then send that version."
)
INVITE_UNANSWERED = Reason("waiting_for_opponent", "Nobody has joined yet. Share the invite.")
SEARCH_UNANSWERED = Reason(
    "waiting_for_opponent", "Nobody has joined yet. Wait, or delete the game."
)
CHALLENGE_UNANSWERED = Reason(
    "waiting_for_opponent", "Nobody has joined yet. The challenge has to be accepted first."
)
GAME_OVER = Reason("game_over", "This round is over. Restart the game to play another.")
NOT_YOUR_TURN = Reason("not_your_turn", "It is {mark}'s turn. Wait for their move.")
SQUARE_TAKEN = Reason("square_taken", "Square {square} is taken. Choose from: {choices}.")
SQUARE_CLOSED = Reason("square_closed", "Square {square} is closed. Choose from: {choices}.")
NOTHING_TO_UNDO = Reason("nothing_to_undo", "You have not moved in this round. Move first.")
TOO_LATE_TO_ABORT = Reason("round_in_progress", "You have both moved. Play on, or resign.")
TOO_EARLY_FOR_REMATCH = Reason("round_in_progress", "Finish or resign this round before a rematch.")
OPPONENT_LEFT = Reason("opponent_left", "Your opponent has left. Create a new game.")

# Creating, joining and removing games

NO_SUCH_INVITE = Reason("not_found", "No game has this invite. Check it, or ask for a new one.")
OWN_INVITE = Reason("own_invite", "This is your own invite. Send it to a friend.")
INVITE_USED = Reason("invite_used", "Somebody has used this invite. Ask for a new one.")
NOT_A_PAST_OPPONENT = Reason(
    "not_found", "You have no recorded round with this player. listOpponents says whom you have."
)
ALREADY_CHALLENGED = Reason(
    "already_challenged", "A challenge between you two is open. It must be answered or withdrawn."
)
SUSPENDED = Reason("suspended", "You are suspended from playing strangers.")
TOO_MANY_MATCHES = Reason(
    "too_many_matches", "You have {limit} searches or first rounds. End one before another."
)
TOO_MANY_ABORTS = Reason(
    "too_many_aborts",
    "You have left too many games. You may look again at {free_at:%Y-%m-%dT%H:%M:%SZ}.",
)
TOO_MANY_CHALLENGES = Reason(
    "rate_limited",
    "The limit is {most} challenges or offers of a rematch to each opponent in {period} s. "
    "Try again in {wait} s.",
)
OTHER_MATCH = Reason(
    "other_match",
    "Your match with this clock is in {variant}. End it first, or use another clock.",
)
ROUND_MUST_END_FIRST = Reason(
    "game_has_history", "A round is in progress. Abort or resign it before you remove the game."
)

# Resending

KEY_REUSED = Reason(
    "idempotency_key_reused",
    "This Idempotency-Key was sent with other fields. Use a new key for each new request.",
)
CARRIED_OUT_EARLIER = Reason(
    "not_found", "This request was carried out earlier, and you no longer have its game."
)

# Players

PLAYER_DELETED = Reason("unauthenticated", "This player has been deleted. Create another.")
NO_SUCH_PLAYER = Reason("not_found", "There is no player with this id. They may have been erased.")
NO_SUCH_TOKEN = Reason("not_found", "You have no token with this id. It may be revoked already.")
NO_SUCH_LINK_CODE = Reason("not_found", "This link code is wrong, used or expired. Make a new one.")
LAST_TOKEN = Reason(
    "last_token",
    "This is your only token, and without an account you could never come back. "
    "Link an account or another device first. "
    f"To erase yourself, send DELETE {API}/players/me.",
)
ACCOUNT_IN_USE = Reason(
    "account_in_use", "This account has a player already. Sign in to it with POST /tokens."
)
ALREADY_LINKED = Reason("already_linked", "You have another account, and cannot change it.")
GAME_NOT_SHARED = Fault("not_shared", "Use a game of yours with that player, or leave it out.")

# A player's own data

NO_SUCH_DATA = Reason("not_found", "You have stored nothing under this key.")
STALE_DATA = Reason(
    "stale_version", "The entry is at version {version}. Read it, merge, and send that version."
)
TOO_MANY_DATA_KEYS = Fault("too_many", f"You have {MAX_DATA_KEYS} keys already. Delete one first.")

# Puzzles

NO_PUZZLES = Reason("not_found", "This variant has no puzzles. Use one of: {offered}.")


def no_such_day(date: str) -> Fault:
    return Fault("invalid", f"The calendar has no {date}.")


def square_out_of_range(game: Game) -> Fault:
    return Fault("out_of_range", game.range_of_squares)


def list_of_squares(squares: Sequence[int]) -> str:
    """Returns the squares for a sentence. If they are many, it names the field that has them."""
    if len(squares) > MAX_LISTED_SQUARES:
        return "`legal_squares`"
    return ", ".join(map(str, squares))


def require_mode(game: Game, modes: Collection[Mode], phrase: str) -> None:
    if game.mode not in modes:
        raise WRONG_MODE(game, phrase=phrase, modes=" or ".join(modes), mode=game.mode)


def require_fit(mode: str, fitting: dict[str, tuple[Mode, ...]], **fields: object) -> None:
    """Refuses each field that has a value, unless `fitting` lists this mode for it."""
    errors = {}
    for name, value in fields.items():
        if value is not None and mode not in fitting[name]:
            modes = " or ".join(fitting[name])
            why = f"This fits a {modes} game, not a {mode} one. Leave it out."
            errors[name] = Fault("wrong_mode", why)
    if errors:
        raise UnfitFields(errors)


def require_difficulty(variant: str, difficulty: str | None) -> None:
    offered = VARIANTS[variant].difficulties
    if difficulty and difficulty not in offered:
        why = f"In {variant}, use one of: {', '.join(offered)}."
        raise UnfitFields({"difficulty": Fault("wrong_variant", why)})
