"""Prometheus metrics. Without NOUGHTS_METRICS_TOKEN, nothing is counted."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from django.conf import settings

# This variable names a folder where each worker keeps its counts, so that any worker can add them
# up.
FOLDER = "PROMETHEUS_MULTIPROC_DIR"
BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60)


class Metrics:
    def __init__(self) -> None:
        # The library reads FOLDER when it is imported, so the import has to wait until that is set.
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

        self.registry = CollectorRegistry()
        by_answer = ["operation", "status"]
        self.requests = Counter("noughts_requests", "Requests.", by_answer, registry=self.registry)
        self.durations = Histogram(
            "noughts_request_duration_seconds",
            "From arrival to answer, waiting included.",
            by_answer,
            buckets=BUCKETS,
            registry=self.registry,
        )
        self.waits = Gauge(
            "noughts_open_waits",
            "Long polls held.",
            multiprocess_mode="livesum",
            registry=self.registry,
        )
        self.webhook_age = Gauge(
            "noughts_oldest_webhook_age_seconds",
            "Of the oldest event not yet delivered.",
            multiprocess_mode="mostrecent",
            registry=self.registry,
        )
        by_kind = ["variant", "mode", "ending"]
        self.rounds = Counter(
            "noughts_rounds_finished", "Rounds recorded.", by_kind, registry=self.registry
        )


_made = cache(Metrics)
_making = threading.Lock()


def _metrics() -> Metrics:
    # Without the lock, two threads could each make a Metrics, and overwrite each other's counts.
    with _making:
        return _made()


def count_request(operation: str, status: int, seconds: float) -> None:
    if settings.METRICS_TOKEN:
        _metrics().requests.labels(operation, status).inc()
        _metrics().durations.labels(operation, status).observe(seconds)


def count_waits(change: int) -> None:
    if settings.METRICS_TOKEN:
        _metrics().waits.inc(change)


def count_round(*labels: object) -> None:
    if settings.METRICS_TOKEN:
        _metrics().rounds.labels(*labels).inc()


def exposition() -> bytes:
    """Returns the metrics in Prometheus's text format, combined across the workers.

    It first deletes dead workers' counts of open waits. With no shared folder, it reports only this
    process.
    """
    from prometheus_client import CollectorRegistry, generate_latest, multiprocess

    folder = os.environ.get(FOLDER)
    if not folder:
        return generate_latest(_metrics().registry)
    for file in Path(folder).glob("gauge_livesum_*.db"):
        process_id = int(file.stem.rpartition("_")[2])
        if not psutil.pid_exists(process_id):
            file.unlink(missing_ok=True)  # A worker that has died holds no waits.
    all_workers = CollectorRegistry()
    multiprocess.MultiProcessCollector(all_workers)  # type: ignore[no-untyped-call]
    return generate_latest(all_workers)


def set_webhook_age(seconds: float) -> None:
    _metrics().webhook_age.set(seconds)


@contextmanager
def shared_by_workers() -> Iterator[None]:
    """Gives the workers a temporary folder for their metrics, while the block runs.

    It does nothing if metrics are off or a folder is already named.
    """
    if not settings.METRICS_TOKEN or FOLDER in os.environ:
        yield
        return
    with TemporaryDirectory(prefix="noughts-metrics-") as folder:
        os.environ[FOLDER] = folder
        yield
