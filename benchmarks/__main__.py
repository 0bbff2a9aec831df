import resource
import shutil
from argparse import ArgumentParser

from benchmarks import (
    fairness,
    following,
    growth,
    ladder,
    matching,
    opponents,
    outage,
    proofs,
    removal,
    reviews,
    servers,
    soak,
    strength,
    thinking,
    throughput,
    waiting,
    webhooks,
)

MODULES = (
    throughput,
    fairness,
    outage,
    waiting,
    following,
    webhooks,
    thinking,
    ladder,
    strength,
    proofs,
    reviews,
    matching,
    opponents,
    removal,
    growth,
    soak,
)
PARTS = {module.__name__.removeprefix("benchmarks."): module.measure for module in MODULES}

parser = ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS, nargs="+")
parser.add_argument("--runs", type=int, default=9, help="to take the median of; default 9")
parser.add_argument("--seconds", type=int, default=5, help="of load in each run; default 5")
options = parser.parse_args()
if not shutil.which("wrk"):
    parser.error("wrk is missing. On Debian: apt-get install wrk postgresql")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
with servers.postgresql() as cluster:
    # The soak takes an hour by itself, so it runs only when it is asked for.
    for name in options.only or [name for name in PARTS if name != "soak"]:
        PARTS[name](cluster, options.runs, options.seconds)
