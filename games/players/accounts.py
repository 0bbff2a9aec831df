"""Players who have an account in the app's own sign-in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction

from games import refusals
from games.models import Account, ModerationAction, ModerationEntry, Player, SuspendedAccount
from games.models.player import PlayerQuerySet
from games.models.saving import keys
from games.players import safeguards, suspensions, tokens
from games.refusals import Refusal
from games.storage import offers, store

BATCH = 500


class Identity(NamedTuple):
    """Whom a verified id token stands for."""

    subject: str
    # The issuers that count as one. The token's own comes first.
    issuers: Sequence[str]
    provider_name: str | None = None


def sign_in(
    *, identity: Identity, before_sign_up: Callable[[], object] = lambda: None
) -> tuple[Player, str]:
    """Returns the account's player, who is made if there is none, and a new token."""
    while True:
        player = _player_with(identity)
        if player is None:
            before_sign_up()
        # Look again if a racing sign-in has made the player, or an erasure has removed them.
        with suppress(IntegrityError, Refusal), transaction.atomic():
            if player is None:
                player = Player.objects.create()
                _give_account(player, identity)
            else:
                player = store.lock_player(player)
                _bring_up_to_date(player, identity)
            return player, tokens.issue_another(player)


def link_account(*, player: Player, identity: Identity) -> Player:
    """Gives the player this account. Linking the account that they have already is no error."""
    try:
        with keys.atomic():
            player = store.lock_player(player)
            holder = _player_with(identity)
            if holder == player:
                _bring_up_to_date(player, identity)
                return player
            if player.account_id is not None:
                raise refusals.ALREADY_LINKED()
            if holder:
                raise refusals.ACCOUNT_IN_USE()
            _give_account(player, identity)
            safeguards.record_account(player)
            if player.suspended:  # The account may have brought a suspension with it.
                suspensions.delete_searches_and_challenges(player)
    except IntegrityError:
        raise refusals.ACCOUNT_IN_USE() from None
    if player.suspended:
        offers.withdraw_in_matched_games(player.id)
    return player


def keep_suspension(player: Player) -> None:
    """Leaves a suspension with the account of a player who is being erased."""
    for provider in settings.JWT_PROVIDERS:
        _bind_older_accounts(Player.objects.filter(id=player.id), provider.name, provider.issuers)
    hashes = [account.hash for account in player.accounts.all()]
    rows = [SuspendedAccount(hash=one, player_id=player.id) for one in hashes]
    SuspendedAccount.objects.bulk_create(rows, ignore_conflicts=True)
    safeguards.record_suspension(player)


def bind_to_providers() -> None:
    """Gives older players their Account rows, and updates the name of each player's provider.

    Both follow the setting JWT_PROVIDERS. `migrate`, `serve` and `worker` run this.
    """
    for provider in settings.JWT_PROVIDERS:
        _bind_older_accounts(Player.objects.all(), provider.name, provider.issuers)
        bound = Player.objects.filter(accounts__issuer__in=provider.issuers)
        bound.exclude(account_provider=provider.name).update(account_provider=provider.name)


@transaction.atomic
def _bind_older_accounts(
    players: PlayerQuerySet, provider_name: str | None, issuers: Sequence[str]
) -> None:
    """Gives an Account at each issuer to the players who have only the provider's name.

    Releases before 1.3.0 stored the name of a player's provider, and not its issuers.
    """
    unbound = players.with_unbound_account().filter(account_provider=provider_name)
    # Another instance may be erasing one of them, so they are locked as in `store.lock_player`.
    locked = unbound.order_by("id").select_for_update(no_key=True, of=["self"])
    subjects: Any = locked.values_list("id", "account_id")
    accounts = [
        Account(player_id=player_id, issuer=issuer, subject=subject)
        for player_id, subject in subjects
        for issuer in issuers
    ]
    Account.objects.bulk_create(accounts, batch_size=BATCH, ignore_conflicts=True)


def _player_with(identity: Identity) -> Player | None:
    """Returns the player who has this account, or None. The token's own issuer is tried first."""
    accounts = Account.objects.filter(subject=identity.subject, issuer__in=identity.issuers)
    by_issuer = {account.issuer: account.player for account in accounts.select_related("player")}
    for issuer in identity.issuers:
        if issuer in by_issuer:
            return by_issuer[issuer]
    # An older account is still unbound if `migrate` was run without the providers' settings.
    unbound = Player.objects.with_unbound_account().filter(account_provider=identity.provider_name)
    return unbound.filter(account_id=identity.subject).first()


def _give_account(player: Player, identity: Identity) -> None:
    """Gives the player this account, with any suspension that an erased holder left.

    Raises IntegrityError if another player has it.
    """
    # With a row for every issuer, two sign-ups that race under different issuers collide.
    accounts = Account.objects.bulk_create(
        Account(player=player, issuer=issuer, subject=identity.subject)
        for issuer in dict.fromkeys(identity.issuers)
    )
    player.account_id = identity.subject
    player.account_provider = identity.provider_name
    suspension = SuspendedAccount.objects.filter(hash__in=[one.hash for one in accounts]).first()
    if suspension:
        _take_over(suspension, player)
    if player.suspended:
        safeguards.record_suspension(player)
    player.save()


def _bring_up_to_date(player: Player, identity: Identity) -> None:
    """Stores the token's issuer and its provider's name, since either may be new."""
    # The first issuer is the one that signed the token. The provider's other issuers are not
    # stored, because an operator may have put one of them in the settings by mistake.
    account = Account(player=player, issuer=identity.issuers[0], subject=identity.subject)
    Account.objects.bulk_create([account], ignore_conflicts=True)
    if player.account_provider != identity.provider_name:
        player.account_provider = identity.provider_name
        player.save()


def _take_over(suspension: SuspendedAccount, player: Player) -> None:
    """Moves the suspension to the player, where a moderator can see why, and restore them."""
    player.suspended = True
    suspensions.lift_from_accounts(erased_player_id=suspension.player_id)
    ModerationEntry.objects.create(
        moderator="the service",
        action=ModerationAction.SUSPENDED,
        player_id=player.id,
        reason=f"The account was that of erased player {suspension.player_id}, who was suspended.",
    )
