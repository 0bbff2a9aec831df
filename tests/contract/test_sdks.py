"""SDKs generated from the served schema, with no edits, run programs and the docs' examples."""

import os
import re
import shutil
import subprocess

from tests.servers import NOUGHTS, ROOT

NODE_MODULES = ROOT / "tests" / "node_modules"
PROGRAMS = ROOT / "tests" / "contract"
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
    shutil.copy(PROGRAMS / "play.py", tmp_path)
    assert run(tmp_path, f"python play.py {server.root}") == EXPECTED

    page = (ROOT / "docs/apps/sdks.md").read_text().replace("http://127.0.0.1:8000", server.root)
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (tmp_path / "example.py").write_text(example)
    assert run(tmp_path, "python example.py").splitlines() == re.findall(r"  # (.*)", example)


def test_the_typescript_sdk(server, tmp_path):
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    run(tmp_path, f"openapi-typescript {server.root}/api/v1/openapi.json -o noughts.d.ts")
    shutil.copy(PROGRAMS / "play.ts", tmp_path)
    shutil.copy(PROGRAMS / "app.ts", tmp_path)
    page = (ROOT / "docs/apps/players.md").read_text()
    examples = re.findall(r"```ts\n(.*?)```", page, re.DOTALL)
    (tmp_path / "streak.ts").write_text("\n".join(examples))
    run(tmp_path, "tsc --strict --target es2022 --module nodenext play.ts app.ts")
    assert run(tmp_path, f"node app.js {server.root}") == "Tablet is signed out\n"
    assert run(tmp_path, f"node play.js {server.root}") == EXPECTED
