"""The loop that docs/clients.md teaches, unedited, in Node against a real server."""

import json
import re
import subprocess

from tests.client import eventually, ok
from tests.servers import ROOT

APP = """
const draw = (games) => console.log(JSON.stringify([...games.values()].map((game) => game.board)));
await follow(process.argv[2], process.argv[3], draw);
"""


def test_it_follows_games_through_a_restart_and_ends_with_its_player(installation, tmp_path):
    examples = re.findall(r"```js\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)
    (loop,) = [example for example in examples if "/changes" in example]
    script, screen = tmp_path / "app.mjs", tmp_path / "screen"
    script.write_text(loop + APP)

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
