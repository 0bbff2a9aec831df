"""What is stored, and the invariants that the database holds it to."""

from games.models.account import Account, SuspendedAccount
from games.models.changes import ChangeType
from games.models.charges import AbortCharge, ChallengeCharge
from games.models.data_entry import (
    MAX_DATA_KEY_LENGTH,
    MAX_DATA_KEYS,
    MAX_DATA_VALUE_BYTES,
    DataEntry,
)
from games.models.event import SUPERSEDABLE_TYPES, Event, EventType, RemovalReason
from games.models.feed import Feed
from games.models.game import MAX_REQUEST_LENGTH, MAX_SEED, Game
from games.models.game_table import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.models.heartbeat import (
    OUTAGE_AFTER,
    Heartbeat,
    Hold,
    Outage,
    read_heartbeat,
    true_deadline,
)
from games.models.idempotency_key import IdempotencyKey
from games.models.moderation import (
    MAX_NOTE_LENGTH,
    ModerationAction,
    ModerationEntry,
    Report,
    ReportReason,
)
from games.models.play import MARKS, Ending, Mode, Play, Status
from games.models.player import MAX_ACCOUNT_ID_LENGTH, MAX_NAME_LENGTH, Block, Player
from games.models.rating import Rating
from games.models.round import Round
from games.models.safeguard import Safeguard, SafeguardKind
from games.models.saving.races import StaleGame, retry_if_stale
from games.models.score import Score, opponent_names
from games.models.token import (
    MAX_LABEL_LENGTH,
    MAX_LANGUAGE_LENGTH,
    MAX_PUSH_TOKEN_LENGTH,
    LinkCode,
    Token,
)
