"""The pages around a moderator's actions: their buttons, their questions and their history."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME, ActionForm
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst

from games.admin import links
from games.admin.base import RecordAdmin
from games.models import MAX_NOTE_LENGTH, ModerationAction, ModerationEntry, Player

FILTERS = "_changelist_filters"  # Django passes a list's filters to its rows' pages in this.

# A change takes a player, and returns False if it found nothing to do.
Change = Callable[[Player], bool]


class ReasonForm(ActionForm):
    reason = forms.CharField(max_length=MAX_NOTE_LENGTH, required=False)


class DeskAdmin(RecordAdmin):
    """For rows that are each about one player. A row's page has the list's actions as buttons."""

    action_form = ReasonForm
    change_form_template = "games/admin/desk.html"
    # These finish with a row, so the moderator goes on to the list and not back to its page.
    final_actions: tuple[str, ...] = ()

    class Media:
        js = ["games/admin-draft.js"]

    def players_in(self, chosen: QuerySet[Any]) -> QuerySet[Player]:
        raise NotImplementedError

    def buttons_for(self, request: HttpRequest, row: Any) -> dict[str, str]:
        """The label of each action that has work to do for this row."""
        raise NotImplementedError

    def heading(self, row: Any) -> str:
        raise NotImplementedError

    def render_change_form(
        self, request: HttpRequest, context: Any, *rest: Any, **options: Any
    ) -> Any:
        row = options["obj"]
        allowed = self.get_actions(request)
        buttons = self.buttons_for(request, row)
        context["buttons"] = {name: label for name, label in buttons.items() if name in allowed}
        context["list_url"] = self.list_url(QueryDict(request.GET.get(FILTERS)))
        context["asked_at"] = timezone.now().isoformat()
        context["has_history"] = links.may_view(ModerationEntry)
        context["subtitle"] = None
        context["title"] = self.heading(row)
        return super().render_change_form(request, context, *rest, **options)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Shows the moderation log of the player whom this row is about.

        Django's own history would lack the reasons, and whatever former staff did.
        """
        if not (self.has_view_permission(request) and links.may_view(ModerationEntry)):
            raise PermissionDenied
        row = self.get_object(request, unquote(object_id))
        if row is None:
            raise Http404
        player = self.players_in(self.model.objects.filter(pk=row.pk)).get()
        context = self.admin_site.each_context(request) | {
            "title": f"Moderation log: {links.name_of(player)}",
            "opts": self.opts,
            "module_name": capfirst(self.opts.verbose_name_plural),
            "object": row,
            "entries": ModerationEntry.objects.filter(player_id=player.id).order_by("-created_at"),
        }
        return TemplateResponse(request, "games/admin/history.html", context)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any], **options: Any) -> Any:
        """Acts on the ticked rows, even those that no longer match the search or the filters."""
        ticked = set(request.POST.getlist(ACTION_CHECKBOX_NAME))
        select_across = request.POST.get("select_across")
        all_pages_are_selected = forms.BooleanField(required=False).clean(select_across)
        if not all_pages_are_selected:
            queryset = self.get_queryset(request)
            gone = len(ticked) - queryset.filter(pk__in=ticked).count()
            if gone:
                self.message_user(request, f"No longer there: {gone}.", messages.WARNING)
        response = super().response_action(request, queryset, **options)
        if not isinstance(response, HttpResponseRedirect):
            return response
        if request.POST.get("action") in self.final_actions:
            return HttpResponseRedirect(self.list_url(request.GET))
        return HttpResponseRedirect(self.origin_of(request))

    def list_url(self, filters: QueryDict) -> str:
        """Returns the address of the list with these filters, but with no page number.

        That page may be gone once its rows are dealt with.
        """
        path = reverse(f"admin:games_{self.opts.model_name}_changelist")
        query = filters.copy()
        query.pop("p", None)
        return f"{path}?{query.urlencode()}" if query else path

    def origin_of(self, request: HttpRequest) -> str:
        """The address of the list, or of the row's own page, on which an action was chosen."""
        if not request.POST.get("from_page"):
            return request.get_full_path()
        row_id = request.POST[ACTION_CHECKBOX_NAME]
        path = reverse(f"admin:games_{self.opts.model_name}_change", args=[row_id])
        if not request.GET:
            return path
        # A row's page carries the list's whole query as one parameter, to lead back to that list.
        list_query = request.GET.urlencode()
        page_query = urlencode({FILTERS: list_query})
        return f"{path}?{page_query}"

    def is_confirmed(self, request: HttpRequest) -> bool:
        return bool(request.POST.get("post"))

    def ask(
        self,
        request: HttpRequest,
        chosen: QuerySet[Any],
        question: str,
        loss: str,
        *,
        lines: list[str] | None = None,
        hidden: dict[str, str] | None = None,
    ) -> HttpResponse:
        """A page that says what will be lost, and sends the action again if it is agreed to.

        It lists the `lines`, or else the players, and sends the `hidden` fields back too.
        """
        context = self.admin_site.each_context(request) | {
            "title": question,
            "loss": loss,
            "opts": self.opts,
            "lines": lines or [links.label(player) for player in self.players_in(chosen)],
            "hidden": hidden or {},
            "ids": chosen.values_list("pk", flat=True),
            "action": request.POST["action"],
            # A row's page posts the time that it was drawn. A list does not, so the time is now.
            "asked_at": request.POST.get("asked_at") or timezone.now().isoformat(),
            "origin": self.origin_of(request),
        }
        return TemplateResponse(request, "games/admin/confirm.html", context)

    def apply(
        self, request: HttpRequest, who: QuerySet[Player], change: Change, action: ModerationAction
    ) -> None:
        """Makes the change to each player, and says what happened."""
        everybody = list(who)
        changed = []
        for player in everybody:
            was_changed = change(player)
            if was_changed:
                changed.append(player.id)
        if changed:
            names = links.to_players(changed)
            self.message_user(request, format_html("{}: {}. {}", action.label, len(changed), names))
        if len(changed) < len(everybody):
            unchanged = len(everybody) - len(changed)
            self.message_user(request, f"Nothing to change for: {unchanged}.", messages.WARNING)
