import re

import pytest
import yaml

from games.api.errors import STATUSES
from tests.servers import ROOT

OPERATIONS = """createPlayer getPlayer updatePlayer deletePlayer createGame listGames getGame
    deleteGame makeMove restartGame undoMove resignRound joinGame waitForChange listRounds
    getScores resetScores listDifficulties getPosition getReview getStrategyMap getPuzzle
    abortRound cancelRematch getInbox getChanges listVariants getHint
    linkAccount createLinkCode createToken listTokens revokeToken
    findMatch listRatings getLeaderboard
    blockPlayer unblockPlayer listBlocks reportPlayer listReports getRound
    listOpponents listSearches
    updateToken listData getData putData deleteData"""


def test_the_copy_in_the_docs_is_the_served_schema(schema):
    copy = yaml.safe_load((ROOT / "docs" / "openapi.yaml").read_text())
    assert copy == schema, "run `make schema`"


def test_the_operations_keep_their_ids(schema):
    ids = [entry["operationId"] for path in schema["paths"].values() for entry in path.values()]
    assert (schema["openapi"], sorted(ids)) == ("3.0.3", sorted(OPERATIONS.split()))


def test_only_marks_statuses_and_values_are_enums_in_responses(schema):
    types = schema["components"]["schemas"]
    enums = {name for name in types if "enum" in types[name]}
    answers = str([types[name] for name in types.keys() - enums if not name.endswith("Request")])
    assert set(re.findall(r"schemas/(\w+)", answers)) & enums == {"Mark", "GameStatus", "MoveValue"}
    assert not re.search("'(enum|maximum|maxItems|maxLength|pattern|default)'", answers)


def test_a_request_has_no_enum_that_an_answer_has_as_a_string(schema):
    types = schema["components"]["schemas"]
    enums = {name for name in types if "enum" in types[name]}
    used = set(re.findall(r"schemas/(\w+)", str(schema))) & enums
    assert used == {"Mark", "GameStatus", "MoveValue"}
    assert {"VariantName", "DifficultyName", "Mode", "OpponentName", "ReportReason"} <= enums


def test_the_note_on_retry_after_fits_its_status(schema):
    shared = schema["components"]["responses"]
    for status in (403, 429, 503):
        note = shared[f"Problem{status}"]["headers"]["Retry-After"]["description"]
        assert ("too_many_aborts" in note) == (status == 403)


def test_every_sdk_can_write_every_parameter(schema):
    """Swift and Dart put their own spelling of a date or a time into a URL, and of a UUID."""
    operations = [entry for path in schema["paths"].values() for entry in path.values()]
    parameters = [one for entry in operations for one in entry.get("parameters", [])]
    assert {one["schema"].get("format") for one in parameters} == {None, "uuid"}
    (date,) = [one["schema"] for one in parameters if one["name"] == "date"]
    assert re.search(date["pattern"], "2027-01-01")
    assert not re.search(date["pattern"], "2027-01-01 00:00:00 +0000")


@pytest.mark.parametrize("code", STATUSES)
def test_every_error_code_is_explained_to_client_developers(code):
    assert f"`{code}`" in (ROOT / "docs/reference/requests.md").read_text()


def test_swagger_ui_needs_no_other_host(anyone):
    page = anyone.get("/docs").text
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(links) >= 3
    assert all(anyone.get(f"http://testserver{link}").status_code == 200 for link in links)
    assert "/api/v1/openapi.json" in page


def test_no_type_borrows_a_description_and_no_example_pins_a_version(schema):
    said = [shape.get("description") for shape in schema["components"]["schemas"].values()]
    assert len(set(filter(None, said))) == len(list(filter(None, said)))
    bodies = [
        entry.get("requestBody") for path in schema["paths"].values() for entry in path.values()
    ]
    assert "'version'" not in str(bodies)
    name = schema["paths"]["/api/v1/players"]["post"]["summary"]
    assert f'"{name}" alone' in schema["components"]["securitySchemes"]["bearerAuth"]["description"]


def test_each_example_answer_has_just_the_fields_of_its_type(schema):
    def check(value, shape):
        shape = shape.get("allOf", [shape])[0]
        if "$ref" in shape:
            shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
        if isinstance(value, dict):
            assert value.keys() == shape["properties"].keys(), "see games/api/examples.py"
            for name, inner in value.items():
                check(inner, shape["properties"][name])
        for inner in value if isinstance(value, list) else []:
            check(inner, shape["items"])

    answers = [
        response["content"]["application/json"]
        for path in schema["paths"].values()
        for entry in path.values()
        for response in entry["responses"].values()
        if "application/json" in response.get("content", {})
    ]
    examples = [
        (one, answer["schema"]) for answer in answers for one in answer.get("examples", {}).values()
    ]
    assert all(answer.get("examples") for answer in answers)
    for example, shape in examples:
        check(example["value"], shape)
