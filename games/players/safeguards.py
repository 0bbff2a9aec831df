"""Recording the decisions that a restore must not undo. `games/management/restoring` reads them."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import Block, Player, Safeguard, SafeguardKind, Token

# Only these outlive a player's erasure. Neither holds a name, an account's id or a token's hash.
KEPT_AFTER_ERASURE = [SafeguardKind.ERASURE, SafeguardKind.SUSPENSION]
# These hold the player's name or their account's id.
IDENTIFYING_KINDS = [SafeguardKind.CLEARED_NAME, SafeguardKind.ACCOUNT]


def record_erasure(player: Player) -> None:
    Safeguard.record(SafeguardKind.ERASURE, player.id)


def record_suspension(player: Player) -> None:
    """Records whether the player is suspended, with hashes by which it follows their account."""
    hashes = [account.hash for account in player.accounts.all()] if player.suspended else []
    Safeguard.record(SafeguardKind.SUSPENSION, player.id, stands=player.suspended, accounts=hashes)


def record_no_suspension(erased_player_id: UUID) -> None:
    Safeguard.record(SafeguardKind.SUSPENSION, erased_player_id, stands=False, accounts=[])


def record_cleared_name(player: Player, name: str) -> None:
    Safeguard.record(SafeguardKind.CLEARED_NAME, player.id, name)


def record_block(block: Block) -> None:
    Safeguard.record(SafeguardKind.BLOCK, block.blocker_id, block.blocked_id, name=block.name)


def record_no_block(player: Player, blocked_id: UUID) -> None:
    Safeguard.record(SafeguardKind.BLOCK, player.id, blocked_id, stands=False)


def record_account(player: Player) -> None:
    """A player with an account may revoke their last token, so a restore has to keep it too."""
    Safeguard.record(
        SafeguardKind.ACCOUNT,
        player.id,
        account_id=player.account_id,
        provider=player.account_provider,
        issuers=list(player.accounts.values_list("issuer", flat=True)),
    )


def record_changed_push_token(token: Token) -> None:
    """Records only that it changed, since a file of safeguards must hold no push token."""
    Safeguard.record(SafeguardKind.PUSH_TOKEN, token.player_id, token.id)


def forget_identity(player: Player) -> None:
    """Deletes what the records say of who a player was, as the first step of their erasure."""
    own = Safeguard.objects.filter(holder=str(player.id))
    own.filter(kind__in=IDENTIFYING_KINDS).delete()
    Safeguard.objects.filter(kind=SafeguardKind.BLOCK, subject=str(player.id)).update(details={})


def to_erase_with(player: Player) -> QuerySet[Any]:
    blocks_of_them = Q(kind=SafeguardKind.BLOCK, subject=str(player.id))
    about_them = Safeguard.objects.filter(Q(holder=str(player.id)) | blocks_of_them)
    return about_them.exclude(kind__in=KEPT_AFTER_ERASURE)
