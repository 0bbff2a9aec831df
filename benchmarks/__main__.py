import resource
import shutil
from argparse import ArgumentParser

from benchmarks import growth, matching, servers, strength, thinking, throughput, waiting, webhooks

PARTS = {
    part.__name__.removeprefix("benchmarks."): part.measure
    for part in (throughput, waiting, webhooks, thinking, strength, matching, growth)
}

parser = ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--runs", type=int, default=9, help="to take the median of; default 9")
parser.add_argument("--seconds", type=int, default=5, help="of load in each run; default 5")
options = parser.parse_args()
if not shutil.which("wrk"):
    parser.error("wrk is missing. On Debian: apt-get install wrk postgresql")

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
with servers.postgresql() as cluster:
    for name in [options.only] if options.only else PARTS:
        PARTS[name](cluster, options.runs, options.seconds)
