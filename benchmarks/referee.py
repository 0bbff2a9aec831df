"""OpenSpiel's games, in this project's square numbers."""

from typing import Any

import pyspiel

GAMES = {
    "classic": "tic_tac_toe",
    "five_by_five": "mnk(m=5,n=5,k=4)",
    "gomoku": "mnk(m=15,n=15,k=5)",
    "ultimate": "ultimate_tic_tac_toe",
}


class Referee:
    def __init__(self, variant: str) -> None:
        self.game = pyspiel.load_game(GAMES[variant])
        self.state, self.nested = self.game.new_initial_state(), variant == "ultimate"

    @property
    def winner(self) -> str | None:
        return {1.0: "X", -1.0: "O"}.get(self.state.returns()[0])

    def legal_squares(self) -> list[int]:
        return sorted(self._moves())

    def play(self, square: int) -> None:
        for action in self._moves()[square]:
            self.state.apply_action(action)

    def ask(self, bot: Any) -> int:
        state, actions = self.state.clone(), list[int]()
        squares = {tuple(way): square for square, way in self._moves().items()}
        while tuple(actions) not in squares:
            actions.append(bot.step(state))
            state.apply_action(actions[-1])
        return squares[tuple(actions)]

    def _moves(self) -> dict[int, list[int]]:
        """The actions that make each move. In ultimate, a free choice of board is one more."""
        if not self.nested:
            return {action: [action] for action in self.state.legal_actions()}
        moves: dict[int, list[int]] = {}
        for first in self.state.legal_actions():
            after = self.state.child(first)
            if self.state.action_to_string(first).startswith("Choose"):
                moves |= {_square(first, place): [first, place] for place in after.legal_actions()}
            else:
                moves[_square(self.state.history()[-1], first)] = [first]
        return moves


def _square(board: int, place: int) -> int:
    return 9 * (3 * (board // 3) + place // 3) + 3 * (board % 3) + place % 3
