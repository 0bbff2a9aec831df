"""Requests generated from the schema, valid and not, sent to a real server.

Every operation in the schema is covered, so a new endpoint joins by itself.
"""

import re
from itertools import count, cycle
from urllib.parse import parse_qs, urlsplit

import pytest
import schemathesis
import yaml
from hypothesis import settings
from schemathesis.specs.openapi.checks import negative_data_rejection, positive_data_acceptance

from games.engine.variants import VARIANTS
from games.models import MARKS, Mode, ReportReason, Status, opponent_names
from tests.client import X_WINS
from tests.servers import ROOT

WORDS = {
    word.lower(): word
    for word in [
        *MARKS,
        *opponent_names(),
        *Mode.values,
        *Status.values,
        *VARIANTS,
        *ReportReason.values,
    ]
}
# What a schema cannot say: which boards and games can arise, which cursors were given out, which
# fields fit a mode or a variant, and which characters can be stored.
UNSAYABLE = re.compile(
    "^(board|squares?|id_token|link_code|cursor|wait_seconds|language|Idempotency-Key): |"
    "This fits a|difficulty: In |cannot hold a NUL|^value: .* bytes|one or two dots"
    "|The calendar has no"
)


def with_enums(document):
    """Gives each input that may grow the words in its description, so that they are tried."""
    operations = [entry for path in document["paths"].values() for entry in path.values()]
    inputs = [(one, one["schema"]) for entry in operations for one in entry.get("parameters", [])]
    for name, shape in document["components"]["schemas"].items():
        if name.endswith("Request"):
            inputs += [(field, field) for field in shape["properties"].values()]
    for described, shape in inputs:
        listed = re.search(r"One of (.*)\. A later release", described.get("description", ""))
        if listed:
            shape["enum"] = re.findall(r"\w+", listed[1])
    variant = document["components"]["schemas"]["CreateGameRequest"]["properties"]["variant"]
    assert "gomoku" in variant["enum"], "the descriptions no longer list the words in this way"
    return document


# Another test holds this copy to the served schema.
schema = schemathesis.openapi.from_dict(
    with_enums(yaml.safe_load((ROOT / "docs" / "openapi.yaml").read_text()))
)


class PlayerWithGame:
    """Making one costs more than a test's request, so it is used until a request changes it."""

    def __init__(self, server, setup):
        self.server, self.setup = server, setup
        self.reset()

    def reset(self):
        with self.server.client() as player:
            self.token = player.sign_up().headers["Authorization"]
            self.game = self.setup(player)


@pytest.fixture(scope="module")
def players(server):
    """Players, each with a real game, in every mode and at every stage."""
    # Each search has a clock of its own, so that it stays a search.
    clocks = count(3600)
    setups = [
        lambda player: player.create(),
        lambda player: player.play(player.create(mode="local"), 0),
        lambda player: player.create(variant="gomoku", difficulty="medium"),
        lambda player: player.match(turn_seconds=next(clocks), wait_seconds=3600),
        lambda player: player.meet(server.guest(), turn_seconds=next(clocks))[0],
        lambda player: player.win(),
        lambda player: player.create(mode="remote"),
        lambda player: player.host(server.guest(), 0, 4),
        lambda player: player.host(server.guest(), *X_WINS),
    ]
    return cycle([PlayerWithGame(server, setup) for setup in setups])


def is_loose_on_purpose(case):
    """Whether it has an empty field, a quoted number, another letter case or an untidy name."""
    body = list(case.body.values()) if isinstance(case.body, dict) else []
    numbers = [value for value in body if isinstance(value, str) and value.strip().isdecimal()]
    values = [*body, *(case.query or {}).values(), *(case.path_parameters or {}).values()]
    words = [v for v in values if isinstance(v, str) and WORDS.get(v.strip().lower(), v) != v]
    name = case.body.get("name", case.body.get("label")) if isinstance(case.body, dict) else None
    words += (
        [name]
        if isinstance(name, str) and not (name.isprintable() and name == name.strip())
        else []
    )
    return bool(case.body is None or None in body or "" in values or numbers or words)


def has_parameter_without_value(case, response):
    """A value such as an empty list is sent as empty or is left out, and either is allowed."""
    sent_with_values = parse_qs(urlsplit(response.request.url).query)
    return any(name not in sent_with_values for name in case.query or {})


def drop_invented_headers(case):
    """An invented name can be one such as Content-Length, which makes the request invalid HTTP."""
    declared = {parameter.name.lower() for parameter in case.operation.headers}
    declared.add("content-type")  # Wrong values of this one are tried on purpose.
    for name in list(case.headers or {}):
        if name.lower() not in declared:
            del case.headers[name]


@schema.parametrize()
@settings(max_examples=30)  # seeded by the profile in conftest.py
def test_the_service_does_what_its_schema_says(case, server, players):
    player = next(players)
    if re.fullmatch(r"[\da-fA-F-]{36}", str((case.path_parameters or {}).get("id"))):
        case.path_parameters["id"] = player.game["id"]
    if (
        case.path.endswith(("/wait", "/inbox", "/changes"))
        and case.query
        and str(case.query.get("timeout", 25)).isdecimal()
    ):
        case.query["timeout"] = 0 if int(case.query.get("timeout", 25)) <= 55 else 56

    drop_invented_headers(case)
    headers = {"Authorization": player.token}
    response = case.call(server.root, headers=headers)
    if case.method.upper() != "GET" and response.status_code < 400:
        player.reset()
    excused = []
    if is_loose_on_purpose(case) or has_parameter_without_value(case, response):
        excused.append(negative_data_rejection)
    if response.status_code == 413:  # long text, once escaped
        excused += [negative_data_rejection, positive_data_acceptance]
    if response.status_code == 400 and UNSAYABLE.search(response.json()["detail"]):
        excused.append(positive_data_acceptance)
    case.validate_response(response, headers=headers, excluded_checks=excused)
