"""How a game comes to be, gains its second player, and is removed."""

from games.lobby.games import create, join, with_defaults
from games.lobby.matching import MIN_WAIT_SECONDS, find_match, queues, renew_search
from games.lobby.removal import remove
