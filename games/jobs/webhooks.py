"""Sends the outbox to the app's server, signed as the Standard Webhooks specification says."""

import asyncio
import json
import logging
import ssl
from datetime import datetime, timedelta

import httpx
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from standardwebhooks.webhooks import Webhook

from games.models import Event

logger = logging.getLogger(__name__)

AT_ONCE = 20
TIMEOUT_SECONDS = 10
LEASE = timedelta(seconds=15)  # After this, the events of a sender that died are sent again.
LONGEST_PAUSE = timedelta(hours=4)
RETRY_FOR = timedelta(days=1)
KEEP_FOR = timedelta(days=2)  # Tried or not, an event then goes, so the disk cannot fill.


class Sender:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.posts: dict[asyncio.Task[str], Event] = {}
        # Straight to the receiver, whatever `http_proxy` says.
        self.client = httpx.AsyncClient(
            verify=ssl.create_default_context(), trust_env=False, timeout=None
        )

    def send_due(self) -> int:
        """Returns within a moment, leaving slow posts under way, so that they hold up no others."""
        _drop_expired()
        for event in _claim(AT_ONCE - len(self.posts)):
            self.posts[self.loop.create_task(self._post(event))] = event
        under_way = len(self.posts)
        if under_way:
            done, _ = self.loop.run_until_complete(asyncio.wait(self.posts, timeout=0.2))
            _settle({self.posts.pop(post): post.result() for post in done})
        return under_way

    async def _post(self, event: Event) -> str:
        """Returns what went wrong, or an empty string."""
        body = json.dumps(_payload(event))
        now = timezone.now()
        name = f"msg_{event.id.hex}"
        headers = {
            "Content-Type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(settings.WEBHOOK_SECRET).sign(name, now, body),
        }
        post = self.client.stream("POST", settings.WEBHOOK_URL, content=body, headers=headers)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), post as response:
                async for _ in response.aiter_raw():
                    pass  # The answer is drained, so that the connection can be used again.
        except TimeoutError:
            return f"No answer in {TIMEOUT_SECONDS} s"
        except httpx.HTTPError as error:
            return f"{type(error).__name__}: {error}"[:200]
        return "" if response.is_success else f"HTTP {response.status_code}"


def _payload(event: Event) -> dict[str, object]:
    data = {
        "player_id": str(event.player_id),
        "account_id": event.player.account_id,
        "game_id": str(event.game_id),
        "version": event.version,
        "opponent_name": event.opponent and event.opponent.name,
        "deadline": event.deadline and _time(event.deadline),
        "outcome": event.outcome,
    }
    return {"type": event.type, "timestamp": _time(event.created_at), "data": data}


def _time(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"


def _claim(most: int) -> list[Event]:
    due = Event.objects.filter(next_try_at__lte=timezone.now()).order_by("next_try_at")
    if not (most and due.exists()):  # This check needs no write lock.
        return []
    with transaction.atomic():
        mine = due.select_for_update(skip_locked=True, of=["self"])
        events = list(mine.select_related("player", "opponent")[:most])
        claimed = Event.objects.filter(id__in=[event.id for event in events])
        claimed.update(next_try_at=timezone.now() + LEASE)
    return events


def _settle(errors: dict[Event, str]) -> None:
    now = timezone.now()
    failed = {event: error for event, error in errors.items() if error}
    retried = [event for event in failed if now < event.created_at + RETRY_FOR]
    for event in retried:
        event.failures += 1
        event.last_error = failed[event]
        event.next_try_at = now + min(timedelta(seconds=2**event.failures), LONGEST_PAUSE)
    Event.objects.filter(id__in=[event.id for event in errors.keys() - retried]).delete()
    Event.objects.bulk_update(retried, ["failures", "last_error", "next_try_at"])
    if failed:
        facts = {"failed": len(failed), "given_up": len(failed) - len(retried)}
        error = next(iter(failed.values()))
        logger.warning("NOUGHTS_WEBHOOK_URL: %s", error, extra={"fields": facts})


def _drop_expired() -> None:
    expired = Event.objects.filter(created_at__lt=timezone.now() - KEEP_FOR)
    ids = list(expired.values_list("id", flat=True)[:5000])
    if ids:
        Event.objects.filter(id__in=ids).delete()
        logger.warning("Dropped %s webhook events that could not be sent in time.", len(ids))
