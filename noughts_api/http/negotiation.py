"""DRF's content negotiation, except that no Content-Type or Accept header is ever refused."""

from collections.abc import Iterable
from typing import Any

from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser

from noughts_api.http.parsing import LenientParser


class LenientNegotiation(DefaultContentNegotiation):
    def select_parser(self, request: Any, parsers: Iterable[BaseParser]) -> BaseParser | None:
        """Returns the parser for the Content-Type, or else our parser, which takes any type."""
        labelled = super().select_parser(request, parsers)
        lenient = (parser for parser in parsers if isinstance(parser, LenientParser))
        return labelled or next(lenient, None)

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        """Returns the renderer that the request asks for, or else the view's first renderer."""
        first = renderers[0], renderers[0].media_type
        if len(renderers) == 1:
            return first
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except NotAcceptable:
            return first
