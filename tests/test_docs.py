import doctest
import json
import os
import re
import shutil
import subprocess
from importlib.metadata import version

import pytest

from games.engine import coach
from games.engine.variants import hints
from tests.releases.pages import folder_name, today_and_as_released
from tests.servers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_readmes_walk_through_prints_what_it_says(server):
    if not shutil.which("curl") and not os.environ.get("CI"):
        pytest.skip("curl is not installed")
    (script,) = re.findall(r"```bash\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    script = script.replace("http://127.0.0.1:8000", server.root)
    printed = subprocess.check_output(["sh", "-ec", script], text=True, timeout=60)
    assert printed.splitlines() == re.findall(r"  # (.*)", script) != []


def json_examples_in(page):
    text = (ROOT / "docs" / page).read_text()
    return [json.loads(one) for one in re.findall(r"```json\n(.*?)```", text, re.DOTALL)]


def test_the_guide_to_the_computer_has_a_real_request_and_a_real_game(ada):
    choices, shown = json_examples_in("apps/computer.md")
    assert len(ada.create(**choices)["moves"]) == 1
    real = ada.play(ada.create(difficulty="medium", seed=7), 0)
    assert shown == real | {name: shown[name] for name in ("id", "created_at", "updated_at")}


def test_the_docs_have_a_real_hint_and_every_effect(anyone):
    hint, _ = json_examples_in("apps/coaching.md")
    assert hint == anyone.get("/positions/OO--X--X-").json()["hint"]
    page = (ROOT / "docs/reference/verdicts.md").read_text().partition("## Verdicts")[0]
    first_cells = re.findall(r"^\| (`.*?) \|", page, re.M)
    documented = set(re.findall(r"\w+", " ".join(first_cells))) - {"effect"}
    assert documented == {*coach.HINT_EFFECTS, *hints.SENTENCES}


def test_the_docs_have_a_real_move_of_a_review(ada):
    _, move = json_examples_in("apps/coaching.md")
    game = ada.create(mode="local", variant="five_by_five")
    ada.play(game, 19, 7, 17, 6, 18, 16, 9, 11, 21, 1)
    assert move in ada.get(f"/games/{game['id']}/rounds/1").json()["moves"]


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", PAGES[0].read_text(), re.M)
    assert sorted(listed) == sorted(str(page.relative_to(ROOT)) for page in PAGES[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_setting_is_documented():
    source = "".join(file.read_text() for file in (ROOT / "noughts_api").rglob("*.py"))
    names = re.findall(r'setting\(\s*"(\w+)"', source)
    page = (ROOT / "docs/operators/settings.md").read_text()
    documented = re.findall(r"^\| `([A-Z_]+)` \|", page, re.M)
    assert sorted(documented) == sorted(set(names))


@pytest.mark.parametrize("page", today_and_as_released("engine.md"), ids=folder_name)
def test_the_engines_example_prints_what_it_says(page):
    results = doctest.testfile(str(page), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_anchors_name_a_heading(page):
    for file, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", page.read_text()):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
        # GitHub makes a heading's anchor by dropping its punctuation.
        anchors = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
        assert anchor in anchors


def test_the_code_names_only_pages_that_exist():
    files = [file for name in ("games", "noughts_api") for file in (ROOT / name).rglob("*.py")]
    named = {one for file in files for one in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_changelog_begins_with_this_version():
    newest, *_ = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.M)
    assert newest == version("noughts-api")
