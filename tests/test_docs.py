import doctest
import json
import os
import re
import shutil
import subprocess

import pytest

from games.engine import coach
from games.engine.variants import hints
from tests.releases.pages import folder_name, today_and_as_released
from tests.servers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_walk_through_prints_what_it_says(server):
    if not shutil.which("curl") and not os.environ.get("CI"):
        pytest.skip("curl is not installed")
    (script,) = re.findall(r"```bash\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    script = script.replace("http://127.0.0.1:8000", server.root)
    printed = subprocess.check_output(["sh", "-ec", script], text=True, timeout=60)
    assert printed.splitlines() == re.findall(r"  # (.*)", script) != []


def test_the_client_pages_game_is_a_real_answer(ada):
    (example,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)
    shown, real = json.loads(example), ada.play(ada.create(difficulty="medium", seed=7), 0)
    assert shown == real | {name: shown[name] for name in ("id", "created_at", "updated_at")}


def test_the_hints_page_has_a_real_answer_and_every_effect(anyone):
    page = (ROOT / "docs/hints.md").read_text()
    (example,) = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert json.loads(example) == anyone.get("/positions/OO--X--X-").json()["hint"]
    first_cells = re.findall(r"^\| (`.*?) \|", page, re.M)
    documented = set(re.findall(r"\w+", " ".join(first_cells))) - {"effect"}
    assert documented == {*coach.HINT_EFFECTS, *hints.SENTENCES}


def test_the_reviews_page_has_a_real_move(ada):
    page = (ROOT / "docs/reviews.md").read_text()
    (example,) = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    game = ada.create(mode="local", variant="five_by_five")
    ada.play(game, 19, 7, 17, 6, 18, 16, 9, 11, 21, 1)
    assert json.loads(example) in ada.get(f"/games/{game['id']}/rounds/1").json()["moves"]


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
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs" / "running.md").read_text(), re.M)
    assert sorted(documented) == sorted(set(names))


@pytest.mark.parametrize("page", today_and_as_released("engine.md"), ids=folder_name)
def test_the_engines_example_prints_what_it_says(page):
    results = doctest.testfile(str(page), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_anchors_name_a_heading(page):
    for file, anchor in re.findall(r"\]\(([\w/]+\.md)#([\w-]+)\)", page.read_text()):
        headings = re.findall(r"^#+ (.*)", (page.parent / file).read_text(), re.M)
        assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
