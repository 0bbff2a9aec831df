"""Players who have an account in the app's own sign-in."""

from collections.abc import Callable
from contextlib import suppress

from django.db import IntegrityError, transaction

from games.models import Player
from games.players import tokens
from games.refusals import Refusal
from games.storage import store


def sign_in(
    *,
    account_id: str,
    account_provider: str | None = None,
    before_sign_up: Callable[[], object] = lambda: None,
) -> tuple[Player, str]:
    """The account's player, made if there is none, and a new token."""
    account = {"account_id": account_id, "account_provider": account_provider}
    while True:
        player = Player.objects.filter(**account).first()
        if player is None:
            before_sign_up()
        # Look again if a racing sign-in has made the player, or an erasure has removed them.
        with suppress(IntegrityError, Refusal), transaction.atomic():
            player = player or Player.objects.create(**account)
            return player, tokens.issue_another(player)


def link_account(*, player: Player, account_id: str, account_provider: str | None = None) -> Player:
    try:
        with transaction.atomic():
            player = store.lock_player(player)
            is_same = (
                player.account_id == account_id and player.account_provider == account_provider
            )
            if player.account_id is not None and not is_same:
                raise Refusal("already_linked", "You have another account, and cannot change it.")
            player.account_id = account_id
            player.account_provider = account_provider
            player.save()
    except IntegrityError:
        detail = "This account has a player already. Sign in to it with POST /tokens."
        raise Refusal("account_in_use", detail) from None
    return player
