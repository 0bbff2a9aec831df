import re
from xml.etree import ElementTree

import pytest

from games.api.analysis import drawing
from games.engine.board import START, Mark
from games.engine.opponents import DIFFICULTIES
from tests.client import faults
from tests.servers import ROOT

SVG = "{http://www.w3.org/2000/svg}"


def square_at(x, y):
    return int(float(y) // 100 * 3 + float(x) // 100)


def check(group, board, difficulty, mark):
    """Compare one drawn board, and all inside it, with the engine. Gives the number lost."""
    move = None
    if board.mover is mark and not board.finished:
        move = min(difficulty.squares(board))
        board = board.play(move)

    frame, *marks = group.findall(f"{SVG}use")
    drawn = {square_at(m.get("x"), m.get("y")): (m.get("href"), m.get("class")) for m in marks}
    assert drawn == {
        square: (f"#{cell}", "move" if square == move else "past")
        for square, cell in enumerate(board.cells)
        if cell != "-"
    }
    ends = [re.findall(r"\d+", strike.get("d")) for strike in group.findall(f"{SVG}path")]
    struck = [(square_at(*end[:2]), square_at(*end[2:])) for end in ends]
    assert struck == [(line[0], line[2]) for line in board.winning_lines]

    inner = {
        square_at(*re.findall(r"[\d.]+", child.get("transform"))[:2]): child
        for child in group.findall(f"{SVG}g")
    }
    assert tuple(inner) == board.legal_squares
    losses = sum(check(inner[s], board.play(s), difficulty, mark) for s in inner)
    losses += board.winner is mark.other
    assert frame.get("href") == ("#lost" if losses and group.get("transform") else "#grid")
    return losses


@pytest.mark.parametrize("mark", Mark)
@pytest.mark.parametrize("name", DIFFICULTIES)
def test_the_picture_is_the_whole_strategy(anyone, name, mark):
    response = anyone.get(f"/strategy-maps/{mark}?difficulty={name}")
    assert response.headers["Content-Type"] == "image/svg+xml"
    assert len(response.content) < 1_000_000
    assert not re.search(r"<script|href=\"[^#]", response.text)

    outermost = ElementTree.fromstring(response.text).find(f"{SVG}g/{SVG}g")
    losses = check(outermost, START, DIFFICULTIES[name], mark)
    if DIFFICULTIES[name].unbeatable:
        assert losses == 0
    if (name, mark) == ("medium", "O"):
        assert losses > 0


def test_a_client_that_asks_only_for_bytes_gets_the_same_picture(anyone):
    response = anyone.get("/strategy-maps/X", headers={"Accept": "application/octet-stream"})
    assert response.headers["Content-Type"] == "application/octet-stream"
    assert response.content == anyone.get("/strategy-maps/X").content


def test_a_map_is_built_once(anyone):
    anyone.get("/strategy-maps/O")
    built = drawing.draw.cache_info().misses
    anyone.get("/strategy-maps/o?difficulty=Master")
    assert drawing.draw.cache_info().misses == built


@pytest.mark.parametrize("mark", "xo")
def test_the_docs_show_the_default_maps(anyone, mark):
    shown = (ROOT / "docs" / "images" / f"master-{mark}.svg").read_text()
    assert anyone.get(f"/strategy-maps/{mark}").text == shown


def test_an_unknown_mark_or_difficulty_is_named(anyone):
    assert list(faults(anyone.get("/strategy-maps/Z"))) == ["mark"]
    assert list(faults(anyone.get("/strategy-maps/X?difficulty=best"))) == ["difficulty"]
