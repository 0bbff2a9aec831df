"""What a review can prove in a game that is won by a run of marks."""

from collections.abc import Sequence

from games.engine.variants.threats import ANY_NUMBER, Threats, ThreatSearch, squares_in

# A defence may begin with this many threats that only gain time. More are seldom of use, and trying
# them in every order would use up the budget.
MAX_DELAYS = 1


class ThreatProofs:
    """A `reviews.Prover`. It looks for short wins, but a defence must stop those of any length."""

    kind_of_win = "win by threats"

    def __init__(self) -> None:
        self.search = ThreatSearch(budget=0)

    @property
    def budget(self) -> int:
        return self.search.budget

    @budget.setter
    def budget(self, positions: int) -> None:
        self.search.budget = positions

    def after(self, position: Threats, square: int) -> Threats:
        return position.after(square)

    def winning_squares(self, position: Threats) -> Sequence[int]:
        return list(squares_in(position.my_wins))

    def blocking_squares(self, position: Threats) -> Sequence[int]:
        threatened = list(squares_in(position.their_wins))
        return threatened if len(threatened) == 1 else []

    def win(self, position: Threats) -> int | None:
        # Most positions have no win, and one deep search shows that sooner than four of each depth.
        found = self.search.win(position) and self.search.quickest_win(position)
        return found.square if found else None

    def is_lost(self, position: Threats) -> bool:
        if position.my_wins or not self.search.danger(position, ANY_NUMBER):
            return False
        return next(self.search.defences(position, ANY_NUMBER), None) is None

    def defence(self, position: Threats, max_delays: int = MAX_DELAYS) -> int | None:
        if position.my_wins:
            return next(squares_in(position.my_wins))
        if not self.search.danger(position, ANY_NUMBER):
            return next(squares_in(position.empty_squares()), None)  # Any move will do.
        for square in self.search.defences(position, ANY_NUMBER):
            if self._holds(position.after(square), max_delays):
                return square
        return None

    def _holds(self, after: Threats, max_delays: int) -> bool:
        """A defence that is a threat holds only if the danger can be met once it is blocked."""
        blocks = self.blocking_squares(after)
        if not blocks:
            return True
        blocked = after.after(blocks[0])
        if not self.search.danger(blocked, ANY_NUMBER):
            return True
        return max_delays > 0 and self.defence(blocked, max_delays - 1) is not None

    def only_gains_time(self, position: Threats, square: int) -> bool:
        return self.search.only_gains_time(position, square)
