"""What a review can prove in a game that is won by a run of marks."""

from collections.abc import Sequence

from games.engine.variants.threats import ANY_NUMBER, Threats, ThreatSearch, squares_in
from games.engine.variants.windows import Geometry

# A defence may begin with threats that only gain time. A big board can offer so many that trying
# them in every order would use up the budget, so a defence there may begin with only a few.
SMALL_BOARD_SIZE = 5
MAX_DELAYS_ON_A_BIG_BOARD = 1


class ThreatProofs:
    """A `reviews.Prover`. It looks for short wins, but a defence must stop those of any length."""

    kind_of_win = "win by threats"

    def __init__(self, grid: Geometry, budget: int = 0) -> None:
        self.search = ThreatSearch(budget)
        is_small = grid.size <= SMALL_BOARD_SIZE
        self.max_delays = ANY_NUMBER if is_small else MAX_DELAYS_ON_A_BIG_BOARD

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
        """Returns the first square of the mover's quickest win by threats, or None."""
        # Most positions have no win. One search shows that, and `quickest_win` makes several.
        found = self.search.win(position) and self.search.quickest_win(position)
        return found.square if found else None

    def is_lost(self, position: Threats) -> bool:
        """Returns whether the opponent has a win by threats that no move can stop."""
        if position.my_wins or not self.search.danger(position, ANY_NUMBER):
            return False
        return next(self.search.defences(position, ANY_NUMBER), None) is None

    def defence(self, position: Threats, delays_made: int = 0) -> int | None:
        """Returns a square that leaves the opponent no win by threats, or None if none is found.

        `delays_made` counts the threats that the mover has already made only to gain time.
        """
        if position.my_wins:
            return next(squares_in(position.my_wins))
        if not self.search.danger(position, ANY_NUMBER):
            return next(squares_in(position.empty_squares()), None)  # Any move will do.
        for square in self.search.defences(position, ANY_NUMBER):
            if self.holds(position, square, delays_made):
                return square
        return None

    def holds(self, position: Threats, square: int, delays_made: int = 0) -> bool:
        """Returns whether a defence really saves the mover.

        A defence that makes a threat forces a block, after which the mover may be in the same
        danger again. Such a defence holds only if the mover then has a further defence.
        """
        blocked = position.after_threat_is_blocked(square)
        if blocked is None:
            return True  # It is no threat, or it is two at once, which win.
        if not self.search.danger(blocked, ANY_NUMBER):
            return True
        if delays_made >= self.max_delays:
            return False
        return self.defence(blocked, delays_made + 1) is not None

    def only_gains_time(self, position: Threats, square: int) -> bool:
        if position.their_wins:
            return False  # The move is a block, which stops that win whatever else it does.
        return self.search.only_gains_time(position, square, ANY_NUMBER)
