"""The indexes and the constraints of Game's table."""

from django.db.models import F, Index, Q, UniqueConstraint

from games.models.constraints import among, check, has, lacks, sparse_index
from games.models.game_queries import IS_CHALLENGE, IS_OPEN, IS_SEARCH, IS_WAITING
from games.models.play import IS_DRAWN, IS_WON, MARKS, Mode, Status

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 7 * 24 * 3600

# A covering index: the list's sort key, then its filters.
_LISTED_BY = ["created_at", "id", "mode", "status"]
_BY_CHANGE = ["updated_at", "id"]
# A list reads only the games that its player has not removed, however many they have.
_OWNER = ["owner", "removed_by_owner"]
_GUEST = ["guest", "removed_by_guest"]
_IS_ABORTED = Q(mode=Mode.REMOTE) & among("ending", ["aborted"]) & lacks("winner")

INDEXES = [
    Index(fields=[*_OWNER, *_LISTED_BY], name="game_by_owner"),
    sparse_index("game_by_guest", *_GUEST, *_LISTED_BY, having="guest"),
    sparse_index("game_owner_clock", "owner", "deadline", having="deadline"),
    sparse_index("game_guest_clock", "guest", "deadline", having="deadline"),
    sparse_index("game_clock", "deadline", having="deadline"),
    sparse_index("game_inbox", "awaited", having="awaited"),
    # Only a remote game has `turn_seconds` or a guest.
    sparse_index("game_owner_recent", *_OWNER, *_BY_CHANGE, having="turn_seconds"),
    sparse_index("game_guest_recent", *_GUEST, *_BY_CHANGE, having="guest"),
    sparse_index("game_waiting", "variant", "turn_seconds", "created_at", having="lapses_at"),
    sparse_index("game_by_challenged", "challenged", "status", having="challenged"),
    Index(fields=["lapses_at", "created_at"], name="game_expiry", condition=IS_WAITING),
    Index(fields=["owner"], name="game_owner_open", condition=IS_OPEN),
    Index(fields=["guest"], name="game_guest_open", condition=IS_OPEN),
]

CONSTRAINTS = [
    UniqueConstraint(fields=["invite"], name="game_invite", condition=has("invite")),
    # Nobody can wait for a stranger twice with the same clock.
    UniqueConstraint(fields=["owner", "turn_seconds"], name="game_seeker", condition=IS_SEARCH),
    UniqueConstraint(fields=["owner", "challenged"], name="game_challenge", condition=IS_CHALLENGE),
    check(
        "result_fits_status",
        Q(status__in=[Status.WAITING, Status.IN_PROGRESS]) & lacks("winner", "ending")
        | Q(status=Status.WON) & IS_WON
        | Q(status=Status.DRAWN) & (IS_DRAWN | _IS_ABORTED),
    ),
    check(
        "seats_fit_mode",
        has("owner") & lacks("guest") | Q(mode=Mode.REMOTE) & has("guest") & ~Q(owner=F("guest")),
    ),
    check(
        "seed_fits_mode",
        Q(mode=Mode.COMPUTER) & has("seed") | ~Q(mode=Mode.COMPUTER) & lacks("seed"),
    ),
    check(
        "invite_and_clock_fit_mode",
        Q(mode=Mode.REMOTE, turn_seconds__range=(MIN_TURN_SECONDS, MAX_TURN_SECONDS))
        & has("turn_seconds")
        & (has("invite") | Q(matched=True))
        | ~Q(mode=Mode.REMOTE) & lacks("invite", "turn_seconds", "deadline", "rematch_offered_by"),
    ),
    check(
        "waits_empty",
        ~Q(status=Status.WAITING) | Q(mode=Mode.REMOTE, squares="") & lacks("guest"),
    ),
    check("clock_runs_in_play", lacks("deadline") | Q(status=Status.IN_PROGRESS)),
    check(
        "rematch_follows_result",
        lacks("rematch_offered_by") | Q(rematch_offered_by__in=MARKS) & has("ending"),
    ),
    check("owner_has_a_mark", Q(owner_mark__in=MARKS)),
    check("rounds_count_from_one", Q(round__gte=1)),
]
