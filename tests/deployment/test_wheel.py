import re
import subprocess
import sys

from tests.servers import ROOT, Installation

UV = ROOT / ".tools" / "bin" / "uv"


def test_the_wheel_serves_everything_from_a_clean_environment(tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    run(UV, "build", "--quiet", "--out-dir", tmp_path, ROOT)
    run(UV, "venv", "--quiet", "--python", sys.executable, "clean")
    run(UV, "pip", "install", "--quiet", "--python", "clean", *tmp_path.glob("*.whl"))

    with Installation(tmp_path, None, tmp_path / "clean" / "bin" / "noughts") as installation:
        server = installation.launch().ready()
        assert server.guest().win()["winner"] == "X"
        assert server.get("/api/v1/strategy-maps/X").status_code == 200
        for variant in ("classic", "five_by_five", "gomoku", "ultimate"):
            assert server.get(f"/api/v1/puzzles/{variant}/2027-01-01").status_code == 200
        for path in ("/", "/api/v1/docs", "/admin/login/"):
            files = re.findall(r'"(/static/[^"]+)"', server.get(path).text)
            assert {server.get(file).status_code for file in files} == {200}
