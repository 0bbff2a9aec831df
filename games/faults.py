"""What is wrong with one field of a request."""

from typing import NamedTuple


class Fault(NamedTuple):
    """An app chooses its own words by `code`, so each is listed in docs/clients.md."""

    code: str
    detail: str
