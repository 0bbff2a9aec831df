"""Elo ratings."""

START = 1500
K = 32  # No round moves a rating by more than this.


def change(rating: int, opponents: int, points: float) -> int:
    """What a player gains by scoring 1, a half or 0. The opponent loses the same."""
    expected: float = 1 / (1 + 10 ** ((opponents - rating) / 400))
    return round(K * (points - expected))
