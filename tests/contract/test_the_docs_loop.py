"""The docs' loop for a browser and their countdown, unedited, in Node against a real server."""

import json
import re
import subprocess
from datetime import datetime, timedelta
from email.utils import format_datetime

from tests.client import eventually, ok
from tests.servers import ROOT

APP = """
const draw = (games) => console.log(JSON.stringify([...games.values()].map((game) => game.board)));
await follow(process.argv[2], process.argv[3], draw);
"""


def example_in(page):
    (example,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    return example


def test_it_follows_games_through_a_restart_and_ends_with_its_player(installation, tmp_path):
    script, screen = tmp_path / "app.mjs", tmp_path / "screen"
    script.write_text(example_in("reference/long-polls.md") + APP)

    def shows(*boards):
        lines = screen.read_text().splitlines()
        return lines and json.loads(lines[-1]) == list(boards)

    server = installation.serve("serve", "--workers", "1")
    ada, bob = server.guest(), server.guest()
    game = ada.host(bob, 0)
    with screen.open("w") as output:
        app = subprocess.Popen(["node", script, server.root, bob.me["token"]], stdout=output)
    try:
        eventually(lambda: shows("X--------"))
        other = bob.host(ada)
        eventually(lambda: shows("X--------", "---------"))
        server.kill()
        installation.serve("serve", "--workers", "1", port=server.port)
        ok(ada.change(other, "abort"))
        ok(bob.delete(f"/games/{other['id']}"), 204)
        bob.play(game, 4)
        eventually(lambda: shows("X---O----"))
        ok(bob.delete("/players/me"), 204)
        assert app.wait(30) == 0
    finally:
        app.kill()


def test_the_countdown_never_shows_more_than_is_left(server):
    game = server.guest().host(server.guest(), 0, 4, turn_seconds=30)
    deadline = datetime.fromisoformat(game["remote"]["deadline"])
    # The deadline is rounded up, and an outage can give a game more time than its clock has.
    dates = [format_datetime(deadline - timedelta(seconds=n), True) for n in (45, 31, 10, -1)]
    script = f"""{example_in("apps/friends.md")}
        const answers = {dates}.map((Date) => new Response(null, {{ headers: {{ Date }} }}));
        const left = answers.map((one) => secondsLeft({json.dumps(game)}, one));
        const withNoClock = secondsLeft({{ remote: {{ deadline: null }} }}, answers[0]);
        console.log(JSON.stringify([...left, String(withNoClock)]));"""
    printed = subprocess.check_output(["node", "--input-type=module", "-e", script])
    assert json.loads(printed) == [30, 30, 9, 0, "null"]
