"""Players who have an account in the app's own sign-in."""

from collections.abc import Callable
from contextlib import suppress

from django.db import IntegrityError, transaction

from games.models import Player
from games.players import tokens
from games.refusals import Refusal
from games.storage import store


def sign_in(
    *, account_id: str, before_sign_up: Callable[[], object] = lambda: None
) -> tuple[Player, str]:
    """The account's player, made if there is none, and a new token."""
    while True:
        player = Player.objects.filter(account_id=account_id).first()
        if player is None:
            before_sign_up()
        # Look again if a racing sign-in has made the player, or an erasure has removed them.
        with suppress(IntegrityError, Refusal), transaction.atomic():
            player = player or Player.objects.create(account_id=account_id)
            return player, tokens.issue_another(player)


def link_account(*, player: Player, account_id: str) -> Player:
    try:
        with transaction.atomic():
            player = store.lock_player(player)
            if player.account_id not in (None, account_id):
                raise Refusal("already_linked", "You have another account, and cannot change it.")
            player.account_id = account_id
            player.save()
    except IntegrityError:
        detail = "This account has a player already. Sign in to it with POST /tokens."
        raise Refusal("account_in_use", detail) from None
    return player
