"""The rounds that a report's page shows, even to a reader who may not list games."""

from typing import Any

from games.admin import drawing, links
from games.models import Game, Mode, Play, Report, Round


def of(report: Report) -> dict[str, Any]:
    """Returns the template's context for the reported round and the one before it.

    The report must name a game. If the reported round is gone, it is drawn from the moves that were
    saved in the report.
    """
    short_id = links.short_id(report.game_id)
    game = Game.objects.filter(id__in=[report.game_id]).first()
    moment = _moment_of(report)
    if game is None:
        return {"game_link": short_id, "moment": moment, "rounds": [_round_from_report(report)]}

    number = report.round_number or 1
    recorded = {one.number: one for one in game.rounds.filter(number__in=[number - 1, number])}
    latest = game if game.round == number else recorded.get(number)
    rounds = [_shown(latest, number, report) if latest else _round_from_report(report)]
    # A rematch may have begun while the reporter was writing about the round before it.
    if number - 1 in recorded:
        rounds.append(_shown(recorded[number - 1], number - 1, report))
    return {
        "game_link": links.to_row(Game, game.id, short_id),
        "moment": moment,
        "lists_rounds": links.may_view(Round),
        "rounds": rounds,
    }


def _shown(play: Play, number: int, report: Report) -> dict[str, Any]:
    is_reported_round = number == report.round_number
    reported_after = len(_as_reported(report).moves) if is_reported_round else None
    return {
        "number": number,
        "result": drawing.result(play),
        "mark": play.mark_of(report.player),
        "replay": drawing.replay(play, reported_after=reported_after),
    }


def _round_from_report(report: Report) -> dict[str, Any]:
    """Returns the context for a round that is gone, from the moves saved in the report."""
    copy = _as_reported(report)
    return {
        "number": report.round_number,
        "result": "It has since been aborted, deleted or pruned, so this is as it was reported",
        "mark": report.mark,
        "replay": drawing.replay(copy, reported_after=len(copy.moves)),
    }


def _as_reported(report: Report) -> Round:
    return Round(variant=report.variant, mode=Mode.REMOTE, squares=report.squares)


def _moment_of(report: Report) -> str:
    """Returns sentences on the move at which the report was made, and on the clock then."""
    copy = _as_reported(report)
    move = f"after move {len(copy.moves)}" if copy.moves else "before the first move"
    made = f"It was reported {move}."
    if report.turn_seconds is None:
        return f"{made} The clock was not recorded."
    clock = f"{made} Each move had {_duration(report.turn_seconds)}."
    if report.seconds_left is None:
        return f"{clock} The clock was not running."
    who = "The reported player" if copy.board.mover == report.mark else "The reporter"
    used = max(0, report.turn_seconds - report.seconds_left)
    return f"{clock} {who} was to move, and had used {_duration(used)} of it."


def _duration(seconds: int) -> str:
    """Returns words such as "1 h 5 min" or "30 s"."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    parts = [(hours, "h"), (minutes, "min"), (seconds, "s")]
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"
