"""SDKs generated from the served schema, with no edits, run the programs that the docs show."""

import os
import re
import shutil
import subprocess

from tests.servers import NOUGHTS, ROOT

NODE_MODULES = ROOT / "tests" / "node_modules"
EXAMPLES = ROOT / "docs" / "examples"
EXPECTED = """\
Computer: Game Drawn!
Refused: 409 stale_version at version 5
Friend: Game Drawn!
Feed: 2 games
Feed: rematch_offered by opponent
Inbox: 1 offer of a rematch
Played: 2 Draws: 2
"""


def run(folder, command):
    path = os.pathsep.join([str(NOUGHTS.parent), str(NODE_MODULES / ".bin"), os.environ["PATH"]])
    options = {"cwd": folder, "env": os.environ | {"PATH": path}, "text": True, "timeout": 120}
    result = subprocess.run(command.split(), capture_output=True, **options)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout + result.stderr
    assert "warn" not in result.stdout.lower()
    return result.stdout


def test_the_python_sdk(server, tmp_path):
    source = f"--url {server.root}/api/v1/openapi.json"
    run(tmp_path, f"openapi-python-client generate {source} --meta none --fail-on-warning")
    shutil.copy(EXAMPLES / "play.py", tmp_path)
    assert run(tmp_path, f"python play.py {server.root}") == EXPECTED


def test_the_typescript_sdk(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run(tmp_path, f"openapi-typescript {server.root}/api/v1/openapi.json -o noughts.d.ts")
    shutil.copy(EXAMPLES / "play.ts", tmp_path)
    shutil.copy(ROOT / "tests" / "contract" / "app.ts", tmp_path)
    examples = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/data.md").read_text(), re.DOTALL)
    (tmp_path / "streak.ts").write_text("\n".join(examples))
    run(tmp_path, "tsc --strict --target es2022 --module nodenext play.ts app.ts")
    assert run(tmp_path, f"node app.js {server.root}") == "Tablet is signed out\n"
    assert run(tmp_path, f"node play.js {server.root}") == EXPECTED
