"""Hints in the games that are too big to solve. Each speaks of a win only where it is proved."""

from games.engine.coach import Hint
from games.engine.variants.base import place_of
from games.engine.variants.search import Searchable

# Each `effect` has one sentence, so that an app can give its own in another language.
SENTENCES = {
    "win_round": "Take {place}: it wins the round.",
    "last_hope": (
        "Take {place}: no move keeps {them} from a winning reply, so hope that they miss it."
    ),
    "win_next_move": "Take {place}: whatever {them} does, you can win with your next move.",
    "begin_threats": (
        "Take {place}: it begins a series of threats that {them} must block, and the last wins."
    ),
    "prevent_win": "Take {place}: it keeps {them} from winning with the next move.",
    "stop_threats": (
        "Take {place}: without it or another defence, {them} could win by a series of threats."
    ),
    "stop_one_threat": (
        "Take {place}: it stops one danger, but {them} can still win by a series of threats."
    ),
    "gain_time": (
        "Take {place}: it gains time, since {them} must block it, but the danger remains."
    ),
    "only_move": "Take {place}: it is the only move.",
    "best_guess": "Take {place}: it looks best in a short search.",
}


def effect_of(position: Searchable, square: int, reason: str) -> str:
    """Returns the key in SENTENCES for a move that `hard` chose for this reason."""
    after = position.play(square)
    if after.winner:
        return "win_round"
    if after.winning_squares():
        return "last_hope"
    if _wins_whatever_the_reply(after):
        return "win_next_move"
    if reason == "force_win":
        return "begin_threats"
    if reason == "block":
        return "prevent_win"
    if reason == "stop_threats":
        return "stop_threats"
    if len(position.legal_squares) == 1:
        return "only_move"
    return "best_guess"


def in_words(position: Searchable, square: int, reason: str, effect: str, size: int) -> Hint:
    if effect == "win_next_move":
        reason = "force_win"
    explanation = SENTENCES[effect].format(place=place_of(square, size), them=position.mover.other)
    return Hint(square, reason, explanation, effect)


def _wins_whatever_the_reply(after: Searchable) -> bool:
    replies = after.legal_squares
    return bool(replies) and all(after.after(reply).winning_squares() for reply in replies)
