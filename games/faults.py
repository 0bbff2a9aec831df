"""What is wrong with one field of a request."""

from typing import NamedTuple


class Fault(NamedTuple):
    """An app chooses its own words by `code`, so docs/reference/requests.md lists each code."""

    code: str
    detail: str
