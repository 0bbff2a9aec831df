"""DRF's choice of parser and renderer, except that no header is a reason to refuse a request."""

from collections.abc import Iterable
from typing import Any

from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser

from noughts_api.http.parsing import LenientParser


class LenientNegotiation(DefaultContentNegotiation):
    def select_parser(self, request: Any, parsers: Iterable[BaseParser]) -> BaseParser | None:
        """The parser for the body's label, or else the one that reads a body under any label."""
        labelled = super().select_parser(request, parsers)
        lenient = (parser for parser in parsers if isinstance(parser, LenientParser))
        return labelled or next(lenient, None)

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        """The renderer that the request asks for, or else the view's first."""
        first = renderers[0], renderers[0].media_type
        if len(renderers) == 1:
            return first
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except NotAcceptable:
            return first
