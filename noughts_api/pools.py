"""The production server's thread pools. Each kind of slow work can hold up only its own kind."""

import threading
from enum import Enum, auto


class Pool(Enum):
    READS = auto()
    WRITES = auto()
    SEARCH = auto()
    SIGN_IN = auto()
    ADMIN = auto()
    NO_DATABASE = auto()


class WrongPool(Exception):
    """The server answers this by running the request again, on `pool`."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool


this_thread = threading.local()


def move_to(pool: Pool) -> None:
    """Call before slow work, while nothing has been changed. Outside the server it does nothing."""
    if getattr(this_thread, "pool", None) in {Pool.READS, Pool.WRITES} - {pool}:
        raise WrongPool(pool)
