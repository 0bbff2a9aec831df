"""Telling a moderator that an action was lost because their session had ended."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse


def note_lost_action(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Adds `lost=action` to the redirect with which Django sends a POST to the sign-in page."""
    if request.method != "POST":
        return response
    sign_in_path = reverse("admin:login")
    if response.get("Location", "").startswith(f"{sign_in_path}?"):
        response["Location"] += "&lost=action"
    return response
