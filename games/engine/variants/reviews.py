"""Verdicts on the moves of a finished round. Nothing is said of a move without a proof."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from games.engine.board import Mark
from games.engine.variants.base import NOTHING_PROVED, WON, MoveReview, mover_of, place_of
from games.engine.variants.search import OutOfBudget

BUDGET = 12_000  # The positions that the review of one round may visit.
BUDGET_FOR_A_MOVE = 3000

# The reasons for a mistake that gives the opponent a win.
GIFTS = ("allow_win", "allow_fork", "allow_forced_win")

P = TypeVar("P")


class Prover(Protocol[P]):
    """Answers questions about a position's mover. A search raises OutOfBudget if it cannot tell."""

    budget: int  # The positions that it may still visit.
    kind_of_win: str  # The wins that it looks for, in words to follow "a" or "no".

    def after(self, position: P, square: int) -> P:
        """The position after a move that does not win."""

    def winning_squares(self, position: P) -> Sequence[int]:
        """Where the mover wins at once."""

    def blocking_squares(self, position: P) -> Sequence[int]:
        """If the opponent is about to win at once, the squares that prevent it."""

    def win(self, position: P) -> int | None:
        """The first move of the mover's quickest win."""

    def is_lost(self, position: P) -> bool:
        """Whether every move leaves the opponent a win."""

    def defence(self, position: P) -> int | None:
        """A move that leaves the opponent no win, even after any forced reply, if it finds one."""

    def only_gains_time(self, position: P, square: int) -> bool:
        """Whether this defence is a threat, after whose block its maker must defend again."""


class Review(Generic[P]):
    """The review of one round. A move's number counts from 0."""

    def __init__(self, prover: Prover[P], start: P, squares: Sequence[int], size: int) -> None:
        self.prover = prover
        self.squares = squares
        self.size = size
        # There is the position before each move, and one after the last unless that move won.
        self.positions = [start]
        for square in squares[:-1]:
            self.positions.append(prover.after(self.positions[-1], square))
        self.is_won = bool(squares) and squares[-1] in prover.winning_squares(self.positions[-1])
        if squares and not self.is_won:
            self.positions.append(prover.after(self.positions[-1], squares[-1]))
        self.wins: dict[int, int | None] = {}

    def verdicts(self) -> list[MoveReview]:
        """Returns a verdict for each move. The searches for all of them share one budget."""
        verdicts = [NOTHING_PROVED] * len(self.squares)
        budget_left = BUDGET
        # The last moves come first, because they decide the round and the budget may run out.
        for number in reversed(range(len(self.positions) - 1)):
            allowance = min(budget_left, BUDGET_FOR_A_MOVE)
            self.prover.budget = allowance
            with suppress(OutOfBudget):
                verdicts[number] = self._verdict(number)
            budget_left -= allowance - self.prover.budget
        if self.is_won:
            verdicts[-1] = WON
            self._explain_the_end(verdicts)
        return verdicts

    def _verdict(self, number: int) -> MoveReview:
        """Returns what can be proved of one move: that it lost, won or threw a win away."""
        opponents_win = self._win_before(number + 1)
        if opponents_win is not None:
            return self._verdict_on_losing_move(number)
        if self._wins_whatever_the_reply(number):
            return self._forced_a_win(number)
        own_win = self._win_before(number)
        if own_win is None:
            return NOTHING_PROVED
        opponents_defence = self.prover.defence(self.positions[number + 1])
        if opponents_defence is None:
            return NOTHING_PROVED
        return self._missed_a_win(number, own_win)

    def _verdict_on_losing_move(self, number: int) -> MoveReview:
        """The move leaves the opponent a win. It is a mistake only if a better move is found."""
        position = self.positions[number]
        own_win = self._win_before(number)
        if own_win is not None:
            return self._gave_away_a_win(number, own_win, "won first")
        defence = self.prover.defence(position)
        if defence is None:
            return NOTHING_PROVED
        if self.prover.only_gains_time(position, defence):
            return self._gave_away_a_win(number, defence, "gained the time to stop that win")
        return self._gave_away_a_win(number, defence, "stopped that win")

    def _win_before(self, number: int) -> int | None:
        """Returns the square on which the mover could start a win before this move, or None.

        Three verdicts ask for it, so the answer is kept.
        """
        if number not in self.wins:
            self.wins[number] = self.prover.win(self.positions[number])
        return self.wins[number]

    def _wins_whatever_the_reply(self, number: int) -> bool:
        """Returns whether the player who made this move had a win after every possible reply."""
        # The reply that was really played has been searched already, and it usually settles this.
        was_answered = number + 2 < len(self.positions)
        if was_answered and self._win_before(number + 2) is None:
            return False
        return self.prover.is_lost(self.positions[number + 1])

    def _explain_the_end(self, verdicts: list[MoveReview]) -> None:
        """Gives a verdict to one of the two moves before the win, if neither yet explains the win.

        The searches may have run out of budget, or found that a block would only delay the loss.
        What is said here takes no search, since it is about wins in one move.
        """
        losers_last = len(verdicts) - 2
        before_it = losers_last - 1
        if verdicts[losers_last].mistake or verdicts[before_it].reason == "force_win":
            return
        wins = self.prover.winning_squares(self.positions[losers_last])
        blocks = self.prover.blocking_squares(self.positions[losers_last])
        if wins:
            verdicts[losers_last] = self._gave_away_a_win(losers_last, wins[0], "won first")
        elif blocks:
            verdicts[losers_last] = self._gave_away_a_win(
                losers_last, blocks[0], "stopped that win"
            )
        else:
            verdicts[before_it] = self._forced_a_win(before_it)

    # The sentences

    def _gave_away_a_win(self, number: int, better_square: int, effect: str) -> MoveReview:
        """Words a mistake that left the opponent a win. `effect` is what the better move did."""
        them = mover_of(number + 1)
        better = place_of(better_square, self.size).capitalize()
        if self.prover.winning_squares(self.positions[number + 1]):
            reason = "allow_win"
            fault = f"This lets {them} win at once."
        else:
            reason = "allow_forced_win"
            fault = f"This lets {them} force a win."
        return MoveReview(True, reason, f"{fault} {better} would have {effect}.", better_square)

    def _missed_a_win(self, number: int, better_square: int) -> MoveReview:
        """Words a mistake that threw away the mover's own win, which began on `better_square`."""
        me = mover_of(number)
        better = place_of(better_square, self.size).capitalize()
        kind_of_win = self.prover.kind_of_win
        if self.prover.winning_squares(self.positions[number]):
            reason = "miss_win"
            chance = f"{better} would have won at once."
        else:
            reason = "miss_forced_win"
            chance = f"{better} would have begun a {kind_of_win}."
        result = f"Now {me.other} has a reply that leaves {me} no {kind_of_win}."
        return MoveReview(True, reason, f"{chance} {result}", better_square)

    def _forced_a_win(self, number: int) -> MoveReview:
        me = mover_of(number)
        explanation = f"Whatever {me.other} replies, {me} has a {self.prover.kind_of_win}."
        return MoveReview(False, "force_win", explanation)


def turning_point(verdicts: Sequence[MoveReview], winner: Mark | None) -> int | None:
    """Returns the number of the move that decided the round, from 0, or None if none is proved.

    In a draw, it is the last mistake. In a win, it is the first of these that exists: the last
    mistake, if the loser made it and it let the winner win; the winner's first move after any
    mistakes that forced a win; the last mistake, if the loser made it.
    """
    mistakes = [number for number, verdict in enumerate(verdicts) if verdict.mistake]
    last_mistake = max(mistakes, default=None)
    if winner is None:
        return last_mistake

    is_the_losers = last_mistake is not None and mover_of(last_mistake) is not winner
    if is_the_losers and verdicts[mistakes[-1]].reason in GIFTS:
        return last_mistake
    # A win that was forced before the last mistake is not the one that decided the round.
    for number in range(last_mistake or 0, len(verdicts)):
        if verdicts[number].reason == "force_win" and mover_of(number) is winner:
            return number
    return last_mistake if is_the_losers else None
