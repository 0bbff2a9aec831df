"""How a game comes to be, gains its second player, and is called off."""

from games.lobby.games import (
    CREATION_FIELDS,
    DEFAULT_DIFFICULTY,
    DEFAULT_TURN_SECONDS,
    INVITE_ALPHABET,
    cancel,
    create,
    join,
)
from games.lobby.matching import MATCH_TURN_SECONDS, MIN_WAIT_SECONDS, find_match
