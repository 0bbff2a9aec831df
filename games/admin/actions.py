"""What a moderator can do to players, from their list, from a report, or from either's page."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, ActionForm
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from games import players
from games.admin import links
from games.admin.base import RecordAdmin
from games.models import MAX_NOTE_LENGTH, ModerationAction, ModerationEntry, Player, Report

MAX_LINKED = 10  # A message links to this many of the players that it is about.

# A change takes a player, and returns False if it found nothing to do.
Change = Callable[[Player], bool]


class ReasonForm(ActionForm):
    reason = forms.CharField(max_length=MAX_NOTE_LENGTH, required=False)


def record(request: HttpRequest, action: ModerationAction, player: Player, **more: str) -> None:
    """Writes to our log, and to Django's, which gives a page its History."""
    ModerationEntry.objects.create(
        moderator=request.user.get_username(),
        action=action,
        player_id=player.id,
        reason=request.POST.get("reason", "").strip(),
        **more,
    )
    flag = DELETION if action == ModerationAction.DELETED else CHANGE
    LogEntry.objects.log_actions(request.user.pk, [player], flag, f"{action.label}.")  # type: ignore[arg-type]


def _asked_at(request: HttpRequest) -> datetime:
    try:
        return datetime.fromisoformat(request.POST["asked_at"]).astimezone(UTC)
    except (KeyError, OverflowError, ValueError):
        return timezone.now()


class ModerationAdmin(RecordAdmin):
    """Each action is given the chosen rows, and acts on the players whom they are about."""

    action_form = ReasonForm
    change_form_template = "games/admin/desk.html"

    def players_in(self, chosen: QuerySet[Any]) -> QuerySet[Player]:
        raise NotImplementedError

    def open_reports_in(self, chosen: QuerySet[Any]) -> QuerySet[Report]:
        raise NotImplementedError

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_report")

    @admin.action(description="Suspend from playing strangers", permissions=["moderate"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.set_suspended(request, chosen, ModerationAction.SUSPENDED)

    @admin.action(description="Restore", permissions=["moderate"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.set_suspended(request, chosen, ModerationAction.RESTORED)

    def set_suspended(
        self, request: HttpRequest, chosen: QuerySet[Any], action: ModerationAction
    ) -> None:
        def change(player: Player) -> bool:
            suspended = action == ModerationAction.SUSPENDED
            changed = players.set_suspended(player=player, suspended=suspended)
            if changed:
                record(request, action, player)
            return changed

        self.apply(request, self.players_in(chosen), change, action)

    @admin.action(description="Clear the name", permissions=["moderate"])
    def clear_name(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        @transaction.atomic
        def change(player: Player) -> bool:
            old_name = players.clear_name(player=player)
            if old_name:
                record(request, ModerationAction.NAME_CLEARED, player, old_name=old_name)
            return bool(old_name)

        if not self.is_confirmed(request):
            loss = "You cannot put a name back. The log keeps it, and they can choose another."
            return self.ask(request, chosen, "Clear these names?", loss)
        self.apply(request, self.players_in(chosen), change, ModerationAction.NAME_CLEARED)
        return None

    @admin.action(description="Close reports", permissions=["close"])
    def close_reports(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        # A report that came after the question was asked has not been read, so it stays open.
        reports = self.open_reports_in(chosen).filter(created_at__lte=_asked_at(request))

        @transaction.atomic
        def change(player: Player) -> bool:
            closed = reports.filter(player=player).update(closed_at=timezone.now())
            if closed:
                record(request, ModerationAction.REPORTS_CLOSED, player)
            return bool(closed)

        if not self.is_confirmed(request):
            loss = f"Open reports that will be closed: {reports.count()}. They cannot be reopened."
            return self.ask(request, chosen, "Close the reports of these players?", loss)
        self.apply(request, self.players_in(chosen), change, ModerationAction.REPORTS_CLOSED)
        return None

    def is_confirmed(self, request: HttpRequest) -> bool:
        return bool(request.POST.get("post"))

    def ask(
        self, request: HttpRequest, chosen: QuerySet[Any], question: str, loss: str
    ) -> HttpResponse:
        """A page that says what will be lost, and sends the action again if it is agreed to."""
        context = self.admin_site.each_context(request) | {
            "title": question,
            "loss": loss,
            "opts": self.opts,
            "players": [links.label(player) for player in self.players_in(chosen)],
            "ids": chosen.values_list("pk", flat=True),
            "action": request.POST["action"],
            "reason": request.POST.get("reason", ""),
            "asked_at": timezone.now().isoformat(),
            "from_page": request.POST.get("from_page", ""),
        }
        return TemplateResponse(request, "games/admin/confirm.html", context)

    def apply(
        self, request: HttpRequest, who: QuerySet[Player], change: Change, action: ModerationAction
    ) -> None:
        """Makes the change to each player, and says what happened."""
        everybody = list(who)
        changed = [player.id for player in everybody if change(player)]
        if changed:
            linked = Player.objects.filter(id__in=changed[:MAX_LINKED])
            names = format_html_join(", ", "{}", ([links.to_player(one)] for one in linked))
            self.message_user(request, format_html("{}: {}. {}", action.label, len(changed), names))
        if len(changed) < len(everybody):
            unchanged = len(everybody) - len(changed)
            self.message_user(request, f"Nothing to change for: {unchanged}.", messages.WARNING)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], **options: Any) -> Any:
        """Acts on the ticked rows, even those that no longer match the search or the filters."""
        ticked = set(request.POST.getlist(ACTION_CHECKBOX_NAME))
        if not forms.BooleanField(required=False).clean(request.POST.get("select_across")):
            queryset = self.get_queryset(request)
            gone = len(ticked) - queryset.filter(pk__in=ticked).count()
            if gone:
                self.message_user(request, f"No longer there: {gone}.", messages.WARNING)
        response = super().response_action(request, queryset, **options)
        if isinstance(response, HttpResponseRedirect) and request.POST.get("from_page"):
            # The button was on one row's own page, so the moderator goes back there.
            return HttpResponseRedirect(f"{request.path}{min(ticked)}/change/")
        return response

    def render_change_form(
        self, request: HttpRequest, context: Any, *rest: Any, **options: Any
    ) -> Any:
        """Adds a button for each action that the moderator may take, and that has work to do."""
        row = self.model.objects.filter(pk=options["obj"].pk)
        player = self.players_in(row).get()
        has_work = {
            "suspend": not player.suspended,
            "restore": player.suspended,
            "clear_name": bool(player.name),
            "close_reports": self.open_reports_in(row).exists(),
            "sign_out": player.account_id or self.has_delete_permission(request),
        }
        allowed = self.get_action_choices(request, default_choices=[])
        context["buttons"] = {name: label for name, label in allowed if has_work.get(name)}
        context["subtitle"] = None
        context["title"] = self.heading(options["obj"])
        return super().render_change_form(request, context, *rest, **options)

    def heading(self, row: Any) -> str:
        return str(row)
