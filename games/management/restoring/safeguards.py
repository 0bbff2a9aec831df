"""Applying to a restored database the decisions that were made after its backup was taken."""

from collections import Counter
from collections.abc import Callable, Iterable
from uuid import UUID

from django.contrib.sessions.models import Session
from django.db import transaction

from games import players, staff
from games.models import (
    Account,
    Feed,
    LinkCode,
    ModerationAction,
    ModerationEntry,
    Player,
    Safeguard,
    SafeguardKind,
    SuspendedAccount,
    Token,
)
from games.players import erasure
from games.players.safeguards import IDENTIFYING_KINDS, KEPT_AFTER_ERASURE
from games.words import imitates

# Each of these applies one record, and returns True if that changed the restored database.
Apply = Callable[[Safeguard], bool]


@transaction.atomic
def apply(records: Iterable[Safeguard]) -> Counter[str]:
    """Applies the records that are newer than the database's own. Returns how many of each sort."""
    newer = _newer_than_own(records)
    applied: Counter[str] = Counter()
    for (kind, stands), (label, apply_one) in STEPS.items():
        for record in newer:
            if (record.kind, record.stands) == (kind, stands) and apply_one(record):
                applied[label] += 1
    erasure.finish_all()  # The backup may have been taken in the middle of one.

    _keep_for_the_next_restore(newer)

    # A link code or a session may have been used or ended since, and is easy to get again.
    LinkCode.objects.all().delete()
    Session.objects.all().delete()
    Feed.reset_all()
    return applied


def _newer_than_own(records: Iterable[Safeguard]) -> list[Safeguard]:
    own = Safeguard.objects.in_bulk()
    return [one for one in records if one.id not in own or _is_newer(one, than=own[one.id])]


def _is_newer(record: Safeguard, *, than: Safeguard) -> bool:
    if record.decided_at != than.decided_at:
        return record.decided_at > than.decided_at
    # The migration gives one fixed time to decisions whose real time was never stored. If two such
    # records differ, the one from the replaced database is taken to be the later.
    may_lack_a_time = record.kind in (SafeguardKind.STAFF, SafeguardKind.SUSPENSION)
    return may_lack_a_time and (record.stands, record.details) != (than.stands, than.details)


def _keep_for_the_next_restore(records: list[Safeguard]) -> None:
    """Stores the records as they came, since a later backup may be restored next.

    A player whom this database lacks cannot erase themselves, so no record may say who they were.
    """
    erasures = Safeguard.objects.filter(kind=SafeguardKind.ERASURE)
    erased_ids = set(erasures.values_list("holder", flat=True))
    for record in records:
        names_erased_player = record.holder in erased_ids or record.subject in erased_ids
        if names_erased_player and record.kind not in KEPT_AFTER_ERASURE:
            continue
        if record.kind in IDENTIFYING_KINDS and _player(record.holder) is None:
            continue
        if record.kind == SafeguardKind.BLOCK and _player(record.subject) is None:
            record.details = {}  # They hold the blocked player's name.
        if record.kind == SafeguardKind.PUSH_TOKEN:
            # The restored database lacks this push token, so it will not record that another player
            # takes it. A later backup may have it, and the new time makes that restore clear it.
            record.decided_at = record.time_for_next_decision()
        record.save()


def _player(player_id: str) -> Player | None:
    return Player.objects.filter(id=player_id, erased_at=None).first()


def _erase(record: Safeguard) -> bool:
    player = _player(record.holder)
    return player is not None and players.delete(player=player)


def _link_account(record: Safeguard) -> bool:
    player = _player(record.holder)
    details = record.details
    same_account = Account.objects.filter(
        subject=details["account_id"], issuer__in=details["issuers"]
    )
    if player is None or player.account_id is not None or same_account.exists():
        return False
    identity = players.Identity(details["account_id"], details["issuers"], details["provider"])
    players.link_account(player=player, identity=identity)
    return True


def _set_suspension(record: Safeguard) -> bool:
    player = _player(record.holder)
    if player is None:
        return _set_suspension_of_accounts(record)
    if not players.set_suspended(player=player, suspended=record.stands):
        return False
    _log(ModerationAction.SUSPENDED if record.stands else ModerationAction.RESTORED, record)
    return True


def _set_suspension_of_accounts(record: Safeguard) -> bool:
    """The player is erased, or is newer than the backup, so the suspension waits for them."""
    stored = SuspendedAccount.objects.filter(player_id=record.holder)
    hashes = set(record.details["accounts"])
    if hashes == set(stored.values_list("hash", flat=True)):
        return False
    stored.delete()
    rows = [
        SuspendedAccount(hash=one, player_id=record.holder, created_at=record.decided_at)
        for one in sorted(hashes)
    ]
    SuspendedAccount.objects.bulk_create(rows, ignore_conflicts=True)
    return True


def _clear_name(record: Safeguard) -> bool:
    player = _player(record.holder)
    if player is None:
        return False
    if player.name and imitates(player.name, record.subject):
        players.rename(player=player, name="")
    # The log's entry is what keeps the player from taking the name again.
    _log(ModerationAction.NAME_CLEARED, record, old_name=record.subject)
    return True


def _log(action: ModerationAction, record: Safeguard, old_name: str = "") -> None:
    ModerationEntry.objects.create(
        moderator="the service",
        action=action,
        player_id=record.holder,
        reason="This was applied again after a restore.",
        old_name=old_name,
        created_at=record.decided_at,
    )


def _block(record: Safeguard) -> bool:
    player = _player(record.holder)
    if player is None or _player(record.subject) is None:
        return False
    players.block(player=player, player_id=UUID(record.subject))
    block = player.blocks.filter(blocked=UUID(record.subject))
    block.update(name=record.details.get("name", ""), created_at=record.decided_at)
    return True


def _unblock(record: Safeguard) -> bool:
    player = _player(record.holder)
    return player is not None and players.unblock(player=player, player_id=UUID(record.subject))


def _give_token(record: Safeguard) -> bool:
    player = _player(record.holder)
    if player is None or Token.objects.filter(hash=record.subject).exists():
        return False
    times = {"created_at": record.decided_at, "used_at": record.decided_at}
    Token.objects.create(id=record.details["id"], player=player, hash=record.subject, **times)
    return True


def _revoke_token(record: Safeguard) -> bool:
    deleted, _ = Token.objects.filter(hash=record.subject).delete()
    return deleted > 0


def _clear_push_token(record: Safeguard) -> bool:
    """The push token has changed since the backup, so the backup's is no longer that device's."""
    token = Token.objects.filter(id=record.subject).exclude(push_token="")
    return token.update(push_token="", push_token_hash=None) > 0


# These are in the order that they are applied. An erasure and a lifted suspension free an account
# for its next player, and an unblock makes room for another block.
STEPS: dict[tuple[str, bool], tuple[str, Apply]] = {
    (SafeguardKind.ERASURE, True): ("players erased", _erase),
    (SafeguardKind.SUSPENSION, False): ("suspensions lifted", _set_suspension),
    (SafeguardKind.ACCOUNT, True): ("accounts linked", _link_account),
    (SafeguardKind.SUSPENSION, True): ("suspensions", _set_suspension),
    (SafeguardKind.CLEARED_NAME, True): ("names cleared", _clear_name),
    (SafeguardKind.BLOCK, False): ("blocks lifted", _unblock),
    (SafeguardKind.BLOCK, True): ("blocks", _block),
    (SafeguardKind.TOKEN, False): ("tokens revoked", _revoke_token),
    (SafeguardKind.TOKEN, True): ("tokens given", _give_token),
    (SafeguardKind.PUSH_TOKEN, True): ("push tokens cleared", _clear_push_token),
    (SafeguardKind.STAFF, False): ("staff accounts closed", staff.close_account),
    (SafeguardKind.STAFF, True): ("staff accounts changed", staff.set_rights),
}
