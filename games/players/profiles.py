"""New players, and their names."""

from contextlib import suppress

from django.db import transaction

from games.faults import Fault
from games.models import ModerationEntry, Player
from games.players import safeguards, tokens
from games.refusals import Refusal, UnfitFields
from games.storage import store
from games.words import imitates


def create(*, name: str = "") -> tuple[Player, str]:
    """Returns a new guest and their first token."""
    with transaction.atomic():
        player = Player.objects.create(name=name)
        return player, tokens.issue(player)


def rename(*, player: Player, name: str) -> Player:
    with transaction.atomic():
        stored = store.lock_player(player)
        _require_not_cleared(player, name)
        stored.name = name
        stored.save()
    player.name = name
    return stored


def _require_not_cleared(player: Player, name: str) -> None:
    entries = ModerationEntry.objects.filter(player_id=player.id).exclude(old_name="")
    cleared_names = entries.values_list("old_name", flat=True)
    if name and any(imitates(name, cleared) for cleared in cleared_names):
        why = "A moderator has cleared this name. Choose another."
        raise UnfitFields({"name": Fault("cleared_name", why)})


def clear_name(*, player: Player, name: str) -> bool:
    """Empties the player's name if it is still `name`, and returns whether it did."""
    with suppress(Refusal), transaction.atomic():
        if name and store.lock_player(player).name == name:
            rename(player=player, name="")
            safeguards.record_cleared_name(player, name)
            return True
    return False
