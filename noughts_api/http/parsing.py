"""Reads bodies and queries as real clients send them. Ambiguous input is refused.

In this module, a body's label is its Content-Type header.
"""

import codecs
import json
import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from typing import Any, NoReturn
from urllib.parse import parse_qsl

from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest, QueryDict
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from rest_framework.parsers import BaseParser, DataAndFiles

from games.faults import Fault
from noughts_api.http.problems import SENT_TWICE, Problem, invalid

EXAMPLE = 'Send a JSON object such as {"name": "value"}'
USE_UTF_8 = "Encode it as UTF-8, or name its charset in Content-Type."
NOT_AN_OBJECT = f"The body is JSON, but not an object. {EXAMPLE}."
NEITHER_JSON_NOR_FORM = f"The body is neither JSON nor a form. {EXAMPLE}."
BYTE_ORDER_MARK = "\ufeff"
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
COMPRESSIONS = ("gzip", "deflate", "br", "zstd")


def read_query(request: HttpRequest) -> QueryDict:
    """Returns the query's parameters, except cache-busters, whose names start with `_`."""
    text = request.META.get("QUERY_STRING", "")
    if not text:
        return QueryDict(mutable=True)
    query = _read_form(text, charset=None)
    for name in list(query):
        if name.startswith("_"):
            del query[name]
    return query


def require_object(body: Any) -> Mapping[str, Any]:
    if not isinstance(body, Mapping):
        raise _malformed(NOT_AN_OBJECT)
    return body


class LenientParser(BaseParser):
    """Reads JSON under any content type, and a form under a form's content type."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        request: HttpRequest = parser_context["request"]._request
        if request.META.get("HTTP_CONTENT_ENCODING", "").lower() in COMPRESSIONS:
            raise Problem("unsupported_media_type", "Send the body uncompressed.")

        label = request.content_type or ""
        charset = (request.content_params or {}).get("charset")
        if label == "multipart/form-data" and request.body.lstrip().startswith(b"--"):
            return _read_multipart(request, charset or "utf-8")
        # With no charset in the label, the bytes are read as `json.loads` would read them.
        text = _decode(request.body, charset or json.detect_encoding(request.body)).strip()
        if text in ("", "null"):
            return {}
        # By default curl labels JSON as a form, and fetch labels it as text. So a body that looks
        # like JSON is read as JSON, whatever its label says.
        looks_like_json = text.lstrip("'\"").startswith(("{", "["))
        if looks_like_json or label.endswith(("/json", "+json")):
            return _read_json(text)
        if label != "application/x-www-form-urlencoded":
            raise Problem("unsupported_media_type", NEITHER_JSON_NOR_FORM)
        if "=" not in text:
            raise _malformed(f"The body has no name=value pair. {EXAMPLE}.")
        return _read_form(text, charset)


def _decode(content: bytes, charset: str) -> str:
    """Returns the text without a byte-order mark, or refuses bytes that are not in the charset."""
    try:
        return content.decode(charset).removeprefix(BYTE_ORDER_MARK)
    except LookupError:
        raise _malformed(
            "The charset in Content-Type is not known. Send UTF-8, and say so."
        ) from None
    except ValueError:
        raise _undecodable("The body", charset) from None


def _undecodable(what: str, charset: str) -> Problem:
    return _malformed(f"{what} is not {codecs.lookup(charset).name.upper()}. {USE_UTF_8}")


def _read_json(text: str) -> Any:
    if text == "[object Object]":
        raise _malformed(f"The body is the text {text}. Pass the object to JSON.stringify.")
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise _malformed(f"The body is not JSON: {where}. {EXAMPLE}, quotes included.") from None
    except (RecursionError, ValueError):
        detail = f"The body is nested too deep, or a number is too long. {EXAMPLE}."
        raise _malformed(detail) from None


def _json_object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Builds a JSON object's dict, and refuses repeated names and text that cannot be stored.

    Python would keep the last value of a repeated name, and silently drop the others.
    """
    fields = {}
    for name, value in pairs:
        _check_text(name, value)
        if name in fields:
            raise invalid({name: SENT_TWICE})
        fields[name] = value
    return fields


def _read_form(text: str, charset: str | None) -> QueryDict:
    # Even if a form is sent in UTF-16 or UTF-32, its percent-encoded bytes are UTF-8.
    is_unicode = not charset or codecs.lookup(charset).name.startswith("utf")
    escapes_charset = "utf-8" if is_unicode else str(charset)
    try:
        pairs = parse_qsl(text, keep_blank_values=True, encoding=escapes_charset, errors="strict")
    except ValueError:
        raise _undecodable("A percent-encoded value", escapes_charset) from None
    form = QueryDict(mutable=True)
    for name, value in pairs:
        _check_text(name, value)
        form.appendlist(name, value)
    return form


def _read_multipart(request: HttpRequest, charset: str) -> "DataAndFiles[Any, Any]":
    """Reads the form with Django's parser, and refuses what that would silently skip or garble."""
    body = request.body
    if re.search(rb"(?im)^content-transfer-encoding:\s*(quoted-printable|base64)", body):
        raise _malformed(f"Parts in quoted-printable or base64 are not read here. {EXAMPLE}.")
    has_file = re.search(rb'(?im)^content-disposition:.*\bfilename\*?=(?!"")', body)
    if not has_file:  # A file may hold any bytes.
        _decode(body, charset)  # Django would silently replace what it cannot decode.
    # Django wants the media type in lower case.
    options = request.META["CONTENT_TYPE"].partition(";")[2]
    meta = request.META | {"CONTENT_TYPE": f"multipart/form-data;{options}"}
    try:
        parser = MultiPartParser(meta, BytesIO(body), [MemoryFileUploadHandler()], charset)
        form, files = parser.parse()
    except (MultiPartParserError, SuspiciousOperation, LookupError, ValueError):
        raise _malformed(f"The multipart form cannot be read. {EXAMPLE}.") from None

    # Django silently skips a part that it cannot read. Counting the parts reveals that.
    boundary = b"--" + (request.content_params or {})["boundary"].encode()
    parts_read = sum(len(values) for _, values in [*form.lists(), *files.lists()])
    if boundary + b"--" not in body or parts_read != body.count(boundary) - 1:
        raise _malformed(f"The multipart form is cut off, or a part has no name. {EXAMPLE}.")
    for name, values in form.lists():
        _check_text(name, "".join(values))
    return DataAndFiles(form, files)


def _check_text(name: str, value: object) -> None:
    if UNSTORABLE.search(name) or (isinstance(value, str) and UNSTORABLE.search(value)):
        why = "Text cannot hold a NUL or half of a surrogate pair."
        raise invalid({UNSTORABLE.sub("\ufffd", name): Fault("invalid", why)})


def _refuse_constant(name: str) -> NoReturn:
    """Refuses NaN and Infinity, which Python's decoder accepts although they are not JSON."""
    raise _malformed(f"{name} is not JSON. Send a whole number.")


def _malformed(detail: str) -> Problem:
    return Problem("malformed_request", detail)


_JSON = json.JSONDecoder(object_pairs_hook=_json_object, parse_constant=_refuse_constant)
