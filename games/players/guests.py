"""New guests, their names, their suspension and the reset of their scores."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from games.models import Game, Player
from games.players import tokens
from games.refusals import Refusal
from games.storage import store


def create(*, name: str = "") -> tuple[Player, str]:
    """A new guest and their first token."""
    with transaction.atomic():
        player = Player.objects.create(name=name)
        return player, tokens.issue(player)


def rename(*, player: Player, name: str) -> Player:
    Player.objects.filter(id=player.id).update(name=name)
    player.name = name
    return player


def reset_scores(
    *, player: Player, opponent: str | None = None, variant: str | None = None
) -> None:
    store.commit_timeouts(player)
    chosen = {"opponent": opponent, "variant": variant}
    scores = player.scores.filter(**{name: value for name, value in chosen.items() if value})
    with transaction.atomic():
        store.lock_player(player)
        list(scores.select_for_update().order_by("variant"))  # as scores are always locked
        now = timezone.now()
        scores.update(wins=0, losses=0, draws=0, reset_at=now, updated_at=now)


def set_suspended(*, player: Player, suspended: bool) -> None:
    with suppress(Refusal), transaction.atomic():  # refused only if they have been erased
        store.lock_player(player)
        Player.objects.filter(id=player.id).update(suspended=suspended)
        if suspended:  # or a stranger could still be seated with them
            Game.objects.filter(owner=player, lapses_at__isnull=False).update(
                lapses_at=timezone.now()
            )
