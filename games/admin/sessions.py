"""Telling a moderator that an action was lost because their session had ended."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse


def note_lost_action(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Django answers such a form with a redirect to the sign-in page, which is told of it here."""
    is_sent_to_sign_in = response.get("Location", "").startswith(f"{reverse('admin:login')}?")
    if request.method == "POST" and is_sent_to_sign_in:
        response["Location"] += "&lost=action"
    return response
