"""Log lines, as text or JSON. Pass `extra={"fields": {...}}` to add facts to a line."""

import json
import logging
import re
import time

from noughts_api.http.state import state_of
from noughts_api.outages import is_outage

# A client may send one of our tokens or a JWT in the wrong place, so they are hidden in every line.
TOKEN = re.compile(r"(nt_|eyJ)[\w.-]{20,}")


def keep_failures(record: logging.LogRecord) -> bool:
    """Returns whether to keep Django's own line for a request, and rewrites it if so.

    Only a line with an exception is kept. It gains the request's id, and its message is replaced,
    since the path may hold a secret. A database outage also loses its traceback.
    """
    if not record.exc_info:
        return False
    request = getattr(record, "request", None)
    if request is not None:
        record.fields = {"request_id": state_of(request).id}
    record.msg = "Unhandled error"
    record.args = ()
    error = record.exc_info[1]
    if error and is_outage(error):
        record.msg = f"Database unavailable: {first_line(error)}"
        record.exc_info = None
    return True


def without_path(record: logging.LogRecord) -> bool:
    """Replaces the path in Django's CSRF warning with *, and always keeps the line.

    The path could hold a secret that was pasted by mistake.
    """
    if isinstance(record.args, tuple) and len(record.args) == 2:
        reason, _ = record.args
        record.args = (reason, "*")
    return True


def first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1[hidden]", self.line(record))

    def line(self, record: logging.LogRecord) -> str:
        line = f"{_time(record)} {record.levelname} {record.getMessage()}"
        for name, value in getattr(record, "fields", {}).items():
            line += f" {name}={value}"
        if record.exc_info:
            line += f"\n{self.formatException(record.exc_info)}"
        return line


class JsonFormatter(TextFormatter):
    def line(self, record: logging.LogRecord) -> str:
        entry = {"time": _time(record), "level": record.levelname, "message": record.getMessage()}
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        return json.dumps(entry | getattr(record, "fields", {}))


def _time(record: logging.LogRecord) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
