"""Every verdict on some seeded games, and every puzzle, beside an exhaustive search."""

from collections import Counter
from collections.abc import Iterable

from benchmarks import exhaustive, ladder
from benchmarks.report import table
from games.engine import puzzles
from games.engine.variants import VARIANTS
from games.engine.variants.base import MoveReview, mover_of
from games.engine.variants.reviews import turning_point

# No review was tuned on these seeds.
SEEDS = {
    "five_by_five": range(9000, 9400),
    "gomoku": range(9000, 9100),
    "ultimate": range(9000, 9200),
}
PLAYERS = [
    ("casual", "medium"),
    ("easy", "casual"),
    ("casual", "casual"),
    ("medium", "easy"),
    ("beginner", "beginner"),
]


def seeded_games(name: str, seeds: Iterable[int]) -> list[list[int]]:
    def player(level: str) -> ladder.Player:
        return ladder.casual_player if level == "casual" else ladder.computer(name, level)

    games = []
    for seed in seeds:
        x, o = PLAYERS[seed % len(PLAYERS)]
        games.append(ladder.play(name, player(x), player(o), seed))
    return games


def false_verdicts(name: str, moves: list[int], verdicts: list[MoveReview]) -> list[int]:
    """The numbers of the moves, counted from 1, on which the search disagrees."""
    game = exhaustive.GAMES[name]
    return [
        number
        for number, verdict in enumerate(verdicts, start=1)
        if verdict.reason
        and not exhaustive.is_true(game, moves[:number], verdict.reason, verdict.better_square)
    ]


def is_explained(verdicts: list[MoveReview]) -> bool:
    """Whether a won round's turning point is the loser's mistake or the winner's `force_win`."""
    winner = mover_of(len(verdicts) - 1)
    number = turning_point(verdicts, winner)
    if number is None:
        return False
    verdict = verdicts[number]
    return verdict.reason == "force_win" if mover_of(number) is winner else verdict.mistake


def review_counts(name: str) -> list[str]:
    counts = Counter[str]()
    for moves in seeded_games(name, SEEDS[name]):
        verdicts = VARIANTS[name].review(moves)
        is_won = VARIANTS[name].position_after(moves).winner is not None
        counts["games"] += 1
        counts["verdicts"] += sum(verdict.reason is not None for verdict in verdicts)
        counts["false"] += len(false_verdicts(name, moves, verdicts))
        counts["won"] += is_won
        counts["unexplained"] += is_won and not is_explained(verdicts)
    return [f"`{name}`", *(f"{count:,}" for count in counts.values())]


def puzzle_counts(name: str) -> list[str]:
    book = puzzles.book_of(name)
    game = exhaustive.GAMES[name]
    need_three = sum(puzzle.moves_to_win == 3 for puzzle in book)
    unsound = sum(bool(exhaustive.puzzle_faults(game, *puzzle)) for puzzle in book)
    return [f"`{name}`", str(len(book)), str(need_three), str(unsound)]


def measure(cluster: str, runs: int, seconds: int) -> None:
    columns = ["Variant", "Games", "Verdicts", "False", "Won by a line", "With no turning point"]
    table("Reviews", columns, [review_counts(name) for name in SEEDS])
    columns = ["Variant", "Puzzles", "Need three moves", "Unsound"]
    table("Puzzles", columns, [puzzle_counts(name) for name in VARIANTS])
