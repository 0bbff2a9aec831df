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
    if game is None:
        return {"game_link": short_id, "rounds": [_round_from_report(report)]}

    number = report.round_number or 1
    recorded = {one.number: one for one in game.rounds.filter(number__in=[number - 1, number])}
    latest = game if game.round == number else recorded.get(number)
    rounds = [_shown(latest, number, report) if latest else _round_from_report(report)]
    # A rematch may have begun while the reporter was writing about the round before it.
    if number - 1 in recorded:
        rounds.append(_shown(recorded[number - 1], number - 1, report))
    return {
        "game_link": links.to_row(Game, game.id, short_id),
        "lists_rounds": links.may_view(Round),
        "rounds": rounds,
    }


def _shown(play: Play, number: int, report: Report) -> dict[str, Any]:
    return {
        "number": number,
        "result": drawing.result(play),
        "mark": play.mark_of(report.player),
        "replay": drawing.replay(play),
    }


def _round_from_report(report: Report) -> dict[str, Any]:
    """Returns the context for a round that is gone, from the moves saved in the report."""
    copy = Round(variant=report.variant, mode=Mode.REMOTE, squares=report.squares)
    return {
        "number": report.round_number,
        "result": "It has since been aborted, deleted or pruned, so this is as it was reported",
        "mark": report.mark,
        "replay": drawing.replay(copy),
    }
