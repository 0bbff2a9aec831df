"""An app's server on loopback, which verifies and keeps the webhooks that it is sent."""

from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks.webhooks import Webhook

from games.jobs.payloads import devices_for, payload
from games.models import Game

SECRET = "whsec_" + b64encode(b"s" * 32).decode()


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Local(ThreadingHTTPServer):
    request_queue_size = 128

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, *arguments):
        pass  # a caller that gave up


@contextmanager
def serving(handler):
    with Local(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


class Receive(Quiet):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        event = Webhook(SECRET).verify(body, dict(self.headers))
        self.server.events.append(event | {"id": self.headers["webhook-id"]})
        self.server.signed.append((body, dict(self.headers)))
        self.server.awake.wait(60)
        self.send_response(self.server.status)
        if self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.send_header("Location", "/elsewhere")
        self.end_headers()


@contextmanager
def receiving():
    with serving(Receive) as server:
        server.events, server.status, server.awake = [], 204, Event()
        server.signed, server.retry_after = [], None
        server.env = {"NOUGHTS_WEBHOOK_URL": server.url, "NOUGHTS_WEBHOOK_SECRET": SECRET}
        server.awake.set()
        yield server
        server.awake.set()


def payloads(events):
    """What each of these events would say if it were sent now."""
    devices, games = devices_for(events), Game.objects.in_bulk()
    return {one: payload(one, games.get(one.game_id), devices[one.player_id]) for one in events}


def drain(sender):
    while sender.send_due():
        pass
