"""The kinds of game, by name, for queries. Game has a property for each that Python needs too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self
from uuid import UUID

from django.db import models, transaction
from django.db.models import F, Func, Q, UUIDField, Value

from games.models.constraints import has, lacks
from games.models.play import Status
from games.models.saving import deleting

if TYPE_CHECKING:
    from games.models import Game  # noqa: F401

# A partial index serves only a query that repeats its condition, so both are made from these.
IS_REMOTE = has("turn_seconds")
IS_OPEN = IS_REMOTE & (lacks("ending") | has("rematch_offered_by"))
IS_WAITING = Q(status=Status.WAITING)
IS_SEARCH = has("lapses_at")
IS_CHALLENGE = has("challenged") & IS_WAITING
HAS_RUNNING_CLOCK = has("deadline")

# For a plain False, Django would write `NOT column`, which SQLite cannot look up in an index.
_FALSE = Value(False)


def _as_subquery(player_id: UUID) -> Func:
    """Returns the id in a form that PostgreSQL cannot look up in its statistics.

    For a player who has a large share of all games, it would skip their index and read everybody's
    newest games. That is slow if the player has removed most of theirs.
    """
    return Func(Value(player_id, UUIDField()), template="(SELECT %(expressions)s)")


class GameQuerySet(models.QuerySet["Game"]):
    def remote(self) -> Self:
        return self.filter(IS_REMOTE)

    def open(self) -> Self:
        """Remote games that wait for a player, are in progress or have an offer of a rematch."""
        return self.filter(IS_OPEN)

    def searches(self) -> Self:
        """Games that wait for a stranger, including any that have expired."""
        return self.filter(IS_SEARCH)

    def challenges(self) -> Self:
        """Games that wait for one named player, including any that have expired."""
        return self.filter(IS_CHALLENGE)

    def challenges_between(self, first: UUID, second: UUID) -> Self:
        from_first = self.challenges().filter(owner=first, challenged=second)
        from_second = self.challenges().filter(owner=second, challenged=first)
        return from_first | from_second

    def expired(self) -> Self:
        """Games that have stopped waiting for a player, and have yet to be deleted."""
        return self.filter(IS_WAITING, self.model.where_expired())

    def unexpired(self) -> Self:
        return self.exclude(self.model.where_expired())

    def rated(self) -> Self:
        return self.filter(matched=True, round=1)

    def with_running_clock(self) -> Self:
        return self.filter(HAS_RUNNING_CLOCK)

    def with_rematch_offer(self) -> Self:
        return self.open().filter(has("rematch_offered_by"))

    def with_rematch_offer_by(self, player_id: UUID) -> Self:
        is_owners_offer = Q(rematch_offered_by=F("owner_mark"))
        as_owner = self.with_rematch_offer().filter(is_owners_offer, owner=player_id)
        as_guest = self.with_rematch_offer().filter(~is_owners_offer, guest=player_id)
        return as_owner | as_guest

    def played_by(self, player_id: UUID) -> Self:
        """Games in which the player has a seat.

        Any filters that are already on the queryset are repeated for the owner and for the guest,
        so that the database can use each seat's index.
        """
        return self.filter(owner=player_id) | self.filter(guest=player_id)

    def kept_as_owner(self, player_id: UUID) -> Self:
        """Games that the player created, and has not removed."""
        return self.filter(owner=_as_subquery(player_id), removed_by_owner=_FALSE)

    def kept_as_guest(self, player_id: UUID) -> Self:
        """Games that the player joined, and has not removed."""
        return self.filter(guest=_as_subquery(player_id), removed_by_guest=_FALSE)

    def played_between(self, first: UUID, second: UUID) -> Self:
        return self.filter(owner=first, guest=second) | self.filter(owner=second, guest=first)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic(self.db):  # The caller's transaction then survives a StaleGame.
            deleting.lock_all(self)
            return super().delete()

    # As in Django, there is no `Game.objects.delete()`, and no template can call this.
    delete.queryset_only = True  # type: ignore[attr-defined]
    delete.alters_data = True  # type: ignore[attr-defined]
