import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games import jobs
from games.models import Event
from noughts_api import migrations_state


class Command(BaseCommand):
    help = "Commit timeouts and send webhooks. `serve` does this too; other servers need it."

    def handle(self, **options: Any) -> None:
        migrations_state.refuse_newer_database()
        # This query stops start-up if the database is missing or not migrated.
        Event.objects.exists()
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with jobs.running():
            sending = "sending webhooks" if settings.WEBHOOK_URL else "with no NOUGHTS_WEBHOOK_URL"
            self.stdout.write(f"Committing timeouts, {sending}.")
            self.stdout.flush()
            stop.wait()
