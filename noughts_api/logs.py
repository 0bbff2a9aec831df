"""Log lines, as text or JSON. Pass `extra={"fields": {...}}` to add facts to a line."""

import json
import logging
import re
import time

from django.db import InterfaceError, InternalError, NotSupportedError, OperationalError

from noughts_api.http.state import state_of

# The database is down, locked, full, read-only or just migrated: no fault of the request's.
OUTAGES = (OperationalError, InterfaceError, InternalError, NotSupportedError)
# A client may put its token anywhere, so every line is swept for one.
TOKEN = re.compile(r"(nt_|eyJ)[\w.-]{20,}")  # ours, or a JWT


def keep_failures(record: logging.LogRecord) -> bool:
    """Django's own line for a request, kept only for its exception: its path may hold a secret."""
    if not record.exc_info:
        return False
    record.fields = {"request_id": state_of(vars(record)["request"]).id}
    record.msg, record.args = "Unhandled error", ()
    if isinstance(error := record.exc_info[1], OUTAGES):
        record.msg, record.exc_info = f"Database unavailable: {first_line(error)}", None
    return True


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1[hidden]", self.line(record))

    def line(self, record: logging.LogRecord) -> str:
        fields = "".join(
            f" {name}={value}" for name, value in getattr(record, "fields", {}).items()
        )
        line = f"{_time(record)} {record.levelname} {record.getMessage()}{fields}"
        return f"{line}\n{self.formatException(record.exc_info)}" if record.exc_info else line


class JsonFormatter(TextFormatter):
    def line(self, record: logging.LogRecord) -> str:
        entry = {"time": _time(record), "level": record.levelname, "message": record.getMessage()}
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry | getattr(record, "fields", {}))


def _time(record: logging.LogRecord) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
