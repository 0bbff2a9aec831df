import pytest


def test_difficulties_are_listed_weakest_first(anyone):
    levels = anyone.results("/difficulties")
    assert [(level["name"], level["unbeatable"]) for level in levels] == [
        *[("beginner", False), ("easy", False), ("medium", False)],
        *[("hard", True), ("newell_simon", True), ("master", True)],
    ]
    rates = {name: round(levels[1][name], 4) for name in ("win_rate_as_x", "win_rate_as_o")}
    assert levels[1] | rates == {
        "name": "easy",
        "description": "Wins and blocks when it can, but falls to a fork.",
        "rules": ["win", "block", "random"],
        "unbeatable": False,
        "win_rate_as_x": 0.8955,
        "win_rate_as_o": 0.6997,
    }


@pytest.mark.parametrize(
    "path", ["/difficulties", "/positions/X--------", "/reviews/0,4", "/strategy-maps/X"]
)
def test_analysis_needs_no_token_and_no_database_and_may_be_cached(anyone, path):
    # This test has not asked for the database, so pytest-django would fail any query.
    response = anyone.get(path, headers={"Authorization": "Bearer nt_wrong"})
    assert (response.status_code, response.headers["Cache-Control"]) == (
        200,
        "public, max-age=86400",
    )
