import signal
import threading
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games import jobs
from games.players import accounts
from noughts_api import migrations_state


class Command(BaseCommand):
    help = (
        "Commit timeouts, finish erasures, delete what has expired and send webhooks. "
        "A WSGI server needs this beside it."
    )

    def handle(self, **options: Any) -> None:
        migrations_state.refuse_newer_database()
        problem = migrations_state.problem()
        if problem:
            raise CommandError(f"{problem}.")
        accounts.bind_to_providers()  # `migrate` may have been run without their settings.
        stop = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        with jobs.running(serves_requests=False):
            sending = "sending webhooks" if settings.WEBHOOK_URL else "with no NOUGHTS_WEBHOOK_URL"
            self.stdout.write(f"Committing timeouts, {sending}.")
            self.stdout.flush()
            stop.wait()
