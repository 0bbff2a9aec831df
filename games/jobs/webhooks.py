"""Sends the outbox to the app's server, signed as the Standard Webhooks specification says."""

import asyncio
import json
import logging
import ssl
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from standardwebhooks.webhooks import Webhook

from games.jobs import expiring
from games.jobs.payloads import devices_for, payload
from games.models import Event, EventType, Game

logger = logging.getLogger(__name__)

AT_ONCE = 20
KEPT_FOR_NEW = 5  # A backlog may not use these places, so a new event never waits for one.
NEW_FOR = timedelta(seconds=30)
TIMEOUT_SECONDS = 10
LEASE = timedelta(seconds=15)  # After this, the events of a sender that died are sent again.
LONGEST_PAUSE = timedelta(hours=4)
RETRY_FOR = timedelta(days=1)
KEEP_FOR = timedelta(days=2)  # Tried or not, an event then goes, so the disk cannot fill.
# After this many failures in a row the receiver counts as down, and gets one event at a time.
FAILURES_WHEN_DOWN = 20
PAUSE_WHEN_DOWN = timedelta(seconds=2)


class Failure(NamedTuple):
    cause: str
    retry_after: timedelta = timedelta()


class Sender:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.posts: dict[asyncio.Task[Failure | None], Event] = {}
        # Events go straight to the receiver, whatever `http_proxy` says.
        self.client = httpx.AsyncClient(
            verify=ssl.create_default_context(), trust_env=False, timeout=None
        )
        self.failures_in_a_row = 0
        self.next_probe_at = timezone.now()

    def send_due(self) -> int:
        """Starts posting the events that are due, and records the posts that have finished.

        It waits only a moment and leaves slow posts running, so that they hold up no others.
        Returns the number that were under way.
        """
        drop_expired()
        self._start_posts(self._claim_next())
        under_way = len(self.posts)
        if under_way:
            done, _ = self.loop.run_until_complete(asyncio.wait(self.posts, timeout=0.2))
            self._finish_posts(done)
        return under_way

    def _finish_posts(self, done: set[asyncio.Task[Failure | None]]) -> None:
        delivered: list[Event] = []
        failures: dict[Event, Failure] = {}
        for post in done:
            event = self.posts.pop(post)
            failure = post.result()
            if failure:
                failures[event] = failure
            else:
                delivered.append(event)
        if delivered:
            self.failures_in_a_row = 0
        else:
            self.failures_in_a_row += len(failures)
        _settle(delivered, failures)

    def _start_posts(self, events: list[Event]) -> None:
        games = Game.objects.in_bulk({event.game_id for event in events if event.game_id})
        devices = devices_for(events)
        for event in events:
            game = games.get(event.game_id)
            if event.type == EventType.TURN_EXPIRING and expiring.hold_back(event, game):
                continue
            body = payload(event, game, devices[event.player_id])
            post = self.loop.create_task(self._try(event, body))
            self.posts[post] = event

    def _claim_next(self) -> list[Event]:
        """Returns as many events as there is room for, or one to probe a receiver that is down."""
        room = AT_ONCE - len(self.posts)
        if self.failures_in_a_row < FAILURES_WHEN_DOWN:
            return _claim(room, backlog_room=room - KEPT_FOR_NEW)
        if not room or timezone.now() < self.next_probe_at:
            return []
        self.next_probe_at = timezone.now() + PAUSE_WHEN_DOWN
        # The newest is tried, because the receiver may be refusing only the backlog's events.
        return _claim(1, backlog_room=0, new_for=KEEP_FOR)

    async def _try(self, event: Event, body: dict[str, Any]) -> Failure | None:
        """Posts the event once. Returns None if it was delivered, or else why it was not."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._post(event, json.dumps(body))
        except TimeoutError:
            return Failure(f"No answer in {TIMEOUT_SECONDS} s")
        except Exception as error:
            # httpx lets some errors through as they are, such as those of TLS.
            return Failure(f"{type(error).__name__}: {error}"[:200].replace("\0", ""))
        if response.is_success:
            return None
        retry_after = _parse_retry_after(response.headers.get("Retry-After", ""))
        return Failure(f"HTTP {response.status_code}", retry_after)

    async def _post(self, event: Event, body: str) -> httpx.Response:
        now = timezone.now()
        message_id = f"msg_{event.id.hex}"
        signatures = [
            Webhook(secret).sign(message_id, now, body) for secret in settings.WEBHOOK_SECRETS
        ]
        headers = {
            "Content-Type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        post = self.client.stream("POST", settings.WEBHOOK_URL, content=body, headers=headers)
        async with post as response:
            async for _ in response.aiter_raw():
                pass  # The answer is drained, so that the connection can be used again.
        return response


def _parse_retry_after(header: str) -> timedelta:
    """The header is a number of seconds or a date. One that cannot be read asks for no pause."""
    if header.isascii() and header.isdecimal():
        return timedelta(seconds=min(float(header), LONGEST_PAUSE.total_seconds()))
    try:
        date = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return timedelta()
    return date.replace(tzinfo=date.tzinfo or UTC) - timezone.now()


def _claim(room: int, *, backlog_room: int, new_for: timedelta = NEW_FOR) -> list[Event]:
    """Leases up to `room` due events to this sender, and returns them oldest first.

    Events that were created within `new_for` are taken first. Others are added only until the total
    reaches `backlog_room`.
    """
    now = timezone.now()
    due = Event.objects.filter(next_try_at__lte=now)
    if not room or not due.exists():  # This check needs no write lock.
        return []
    with transaction.atomic():
        new = due.filter(created_at__range=(now - new_for, now)).order_by("-created_at")
        events = _lease(new, room, now)
        events += _lease(due.order_by("next_try_at"), backlog_room - len(events), now)
    return sorted(events, key=lambda event: event.created_at)


def _lease(events: QuerySet[Event], most: int, now: datetime) -> list[Event]:
    """Returns up to `most` of these events, and delays their next try to keep other senders off."""
    if most <= 0:
        return []
    unclaimed = events.select_for_update(skip_locked=True, of=["self"])
    leased = list(unclaimed.select_related("player")[:most])
    Event.objects.filter(id__in=[event.id for event in leased]).update(next_try_at=now + LEASE)
    return leased


def _settle(delivered: list[Event], failures: dict[Event, Failure]) -> None:
    """Deletes the events that were delivered or are given up, and sets the others' next try."""
    now = timezone.now()
    retried = [event for event in failures if now < event.created_at + RETRY_FOR]
    given_up = [event for event in failures if event not in retried]
    for event in retried:
        event.failures += 1
        event.last_error = failures[event].cause
        pause = max(timedelta(seconds=2**event.failures), failures[event].retry_after)
        event.next_try_at = now + min(pause, LONGEST_PAUSE)
    Event.objects.filter(id__in=[event.id for event in delivered + given_up]).delete()
    Event.objects.bulk_update(retried, ["failures", "last_error", "next_try_at"])
    if failures:
        counts = {"failed": len(failures), "given_up": len(given_up)}
        first = next(iter(failures.values()))
        logger.warning("NOUGHTS_WEBHOOK_URL: %s", first.cause, extra={"fields": counts})


def expired_events() -> QuerySet[Event]:
    return Event.objects.filter(created_at__lt=timezone.now() - KEEP_FOR)


def drop_expired() -> int:
    """Returns how many were dropped."""
    ids = list(expired_events().values_list("id", flat=True)[:5000])
    if ids:
        Event.objects.filter(id__in=ids).delete()
        logger.warning("Dropped %s webhook events that could not be sent in time.", len(ids))
    return len(ids)
