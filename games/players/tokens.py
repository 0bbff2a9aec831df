"""A token for each of a player's devices, and the link code that brings them to another."""

import secrets
from contextlib import nullcontext, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import codes, refusals
from games.models import LinkCode, Player, Token, prepared
from games.refusals import Refusal
from games.storage import store

MAX_TOKENS = 20
LINK_CODE_LIFETIME = timedelta(minutes=10)


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def issue(player: Player) -> str:
    """Only the hash is kept, so this is the one chance to see it."""
    token = f"nt_{secrets.token_urlsafe(32)}"
    Token.objects.create(player=player, hash=digest(token))
    return token


@transaction.atomic
def issue_another(player: Player) -> str:
    """Returns a new token, after deleting any that would take the player over MAX_TOKENS.

    Unused tokens go first, and then the least recently used.
    """
    store.lock_player(player)
    latest_used_first = player.tokens.order_by(F("used_at").desc(nulls_last=True), "-created_at")
    spare = latest_used_first.values_list("id", flat=True)[MAX_TOKENS - 1 :]
    Token.objects.filter(id__in=list(spare)).delete()
    token = issue(player)
    # A backup that has the player also has their first token, so only later ones are recorded.
    player.tokens.get(hash=digest(token)).record_as_given()
    return token


def identify(token: str) -> Player | None:
    """The token's player, or None if it is not known."""
    token_hash = digest(token)
    now = timezone.localtime(timezone=settings.ADMIN_TIME_ZONE)
    today_began = now.replace(hour=0, minute=0, second=0, microsecond=0)

    player = prepared.get(Player, tokens__hash=token_hash, tokens__used_at__gte=today_began)
    if player is None:
        player = prepared.get(Player, tokens__hash=token_hash)
        if player is None:
            return None
        _update_unless_busy(Token.objects.filter(hash=token_hash), used_at=now)
    if player.seen_at < today_began:
        _update_unless_busy(Player.objects.filter(id=player.id), seen_at=now)
    return player


def _update_unless_busy(row: QuerySet[Any], **time_of_use: datetime) -> None:
    """Stores a time of use, and gives up silently if the database is locked or fails.

    A time of use is not worth failing or delaying a read for. The next request tries again.
    """
    # Only our own two database backends have this.
    without_waiting = getattr(connection, "without_waiting", nullcontext)
    with suppress(DatabaseError), without_waiting():
        row.update(**time_of_use)


@transaction.atomic
def revoke_token(*, player: Player, token_id: UUID) -> None:
    # Two devices that revoke each other take turns here, so the second finds the last token.
    player = store.lock_player(player)
    token_ids = set(player.tokens.values_list("id", flat=True))
    if token_id not in token_ids:
        raise refusals.NO_SUCH_TOKEN()
    if len(token_ids) == 1 and player.account_id is None:
        raise refusals.LAST_TOKEN()
    # The device that is being signed out may have made the link code.
    LinkCode.objects.filter(player=player).delete()
    player.tokens.filter(id=token_id).delete()


def sign_out_everywhere(*, player: Player) -> bool:
    """Returns False if they had no token or link code, or have been erased."""
    with suppress(Refusal), transaction.atomic():
        store.lock_player(player)
        codes_deleted, _ = LinkCode.objects.filter(player=player).delete()
        tokens_deleted, _ = player.tokens.all().delete()
        return bool(codes_deleted or tokens_deleted)
    return False


@transaction.atomic
def create_link_code(*, player: Player) -> tuple[str, datetime]:
    store.lock_player(player)
    code = codes.new()
    expires_at = timezone.now() + LINK_CODE_LIFETIME
    LinkCode(player=player, hash=digest(code), expires_at=expires_at).save()
    return code, expires_at


def use_link_code(*, link_code: str, idempotency_key: str | None = None) -> tuple[Player, str]:
    """Returns the code's player and a new token.

    A used code works again if it is sent with the same idempotency key as the first time. The new
    token then replaces the token that the code gave before.
    """
    key_hash = digest(idempotency_key) if idempotency_key else ""
    usable = LinkCode.objects.filter(
        hash=digest(codes.read(link_code, "link_code")),
        expires_at__gt=timezone.now(),
        used_with_key_hash__in=["", key_hash],
    )
    found = usable.select_related("player").first()
    if found:
        with suppress(Refusal), transaction.atomic():
            # Racing uses take turns at the player's lock, so the code is read again under it.
            player = store.lock_player(found.player)
            code = usable.first()
            if code:
                return player, _redeem(code, player, key_hash)
    raise refusals.NO_SUCH_LINK_CODE()


def _redeem(code: LinkCode, player: Player, key_hash: str) -> str:
    """Returns a new token. With a key the code is kept for a resend, or else deleted."""
    if code.issued_token_id:
        player.tokens.filter(id=code.issued_token_id).delete()
    token = issue_another(player)
    if key_hash:
        code.used_with_key_hash = key_hash
        code.issued_token_id = player.tokens.get(hash=digest(token)).id
        code.save()
    else:
        code.delete()
    return token
