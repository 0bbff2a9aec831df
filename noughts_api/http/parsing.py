"""Bodies and queries as real clients send them. What is ambiguous is refused, never guessed."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Any, NoReturn
from urllib.parse import parse_qsl

from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser

from noughts_api.http.problems import Problem, invalid

EXAMPLE = 'Send a JSON object such as {"name": "value"}'
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class _Blank(str):
    pass


BLANK = _Blank()  # what a URL or a form makes of an unset variable: missing, unless text is wanted


def read_query(request: HttpRequest) -> dict[str, Any]:
    pairs = _form_pairs(request.META.get("QUERY_STRING", ""), "utf-8")
    for name, value in pairs:
        _check_text(name, value)
    # Names that start with an underscore are cache-busters.
    return _fields(pair for pair in pairs if not pair[0].startswith("_"))


class LenientParser(BaseParser):
    """Reads JSON or a form, whatever the body is labelled as."""

    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        return _read_body(parser_context["request"]._request)


class LenientNegotiation(BaseContentNegotiation):
    """Each view has one parser and one kind of answer, so no header is a reason to refuse them."""

    def select_parser(self, request: Any, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


def _read_body(request: HttpRequest) -> dict[str, Any]:
    if request.META.get("HTTP_CONTENT_ENCODING", "").lower() in ("gzip", "deflate", "br", "zstd"):
        raise Problem("unsupported_media_type", "Send the body uncompressed.")

    body, label = request.body, request.content_type or ""
    if label == "multipart/form-data" and body.lstrip().startswith(b"--"):
        return _fields(_multipart_pairs(request))
    charset = (request.content_params or {}).get("charset", "utf-8")
    if (text := _decode(body, charset).strip()) in ("", "null"):
        return {}
    # curl labels JSON as a form and fetch labels it as text, so the body outranks its label.
    if text.lstrip("'\"").startswith(("{", "[")) or label.endswith(("/json", "+json")):
        return _json_fields(text)
    if label == "application/x-www-form-urlencoded":
        if "=" not in text:
            raise _malformed(f"The body has no name=value pair. {EXAMPLE}.")
        return _fields(_form_pairs(text, charset))
    raise Problem("unsupported_media_type", f"The body is neither JSON nor a form. {EXAMPLE}.")


def _decode(body: bytes, charset: str) -> str:
    # Unicode first, with or without a byte-order mark: libraries label it as Latin-1 by default.
    for encoding in (json.detect_encoding(body), charset):
        with suppress(ValueError, LookupError):
            return body.decode(encoding)
    raise _malformed(
        "The body is not UTF-8. Save it as UTF-8, or name its charset in Content-Type."
    )


def _json_fields(text: str) -> dict[str, Any]:
    if text == "[object Object]":
        raise _malformed(f"The body is the text {text}. Pass the object to JSON.stringify.")
    try:
        fields = _JSON.decode(text)
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise _malformed(f"The body is not JSON: {where}. {EXAMPLE}, quotes included.") from None
    except (RecursionError, ValueError):
        raise _malformed(
            f"The body is nested too deep, or a number is too long. {EXAMPLE}."
        ) from None
    if not isinstance(fields, dict):
        raise _malformed(f"The body is JSON, but not an object. {EXAMPLE}.")
    return fields


def _form_pairs(text: str, charset: str) -> list[tuple[str, str]]:
    for encoding in ("utf-8", charset):
        with suppress(ValueError, LookupError):
            pairs = parse_qsl(text, keep_blank_values=True, encoding=encoding, errors="strict")
            return [(name, value or BLANK) for name, value in pairs]
    raise _malformed("A percent-encoded value is not UTF-8. Encode text as UTF-8.")


def _multipart_pairs(request: HttpRequest) -> list[tuple[str, str]]:
    body, handlers = request.body, [MemoryFileUploadHandler()]
    if re.search(rb"(?im)^content-transfer-encoding:\s*(quoted-printable|base64)", body):
        raise _malformed(f"Parts in quoted-printable or base64 are not read here. {EXAMPLE}.")
    # Django wants the media type in lower case.
    options = request.META["CONTENT_TYPE"].partition(";")[2]
    meta = request.META | {"CONTENT_TYPE": f"multipart/form-data;{options}"}
    try:
        form, files = MultiPartParser(meta, BytesIO(body), handlers, "utf-8").parse()
    except (MultiPartParserError, SuspiciousOperation, LookupError, ValueError):
        raise _malformed(f"The multipart form cannot be read. {EXAMPLE}.") from None
    if files:
        raise invalid(dict.fromkeys(files, "Send a value, not a file."))
    pairs = [(name, value or BLANK) for name, values in form.lists() for value in values]
    # Django skips parts that it cannot read, and replaces bytes that it cannot decode.
    boundary = b"--" + (request.content_params or {})["boundary"].encode()
    if boundary + b"--" not in body or len(pairs) != body.count(boundary) - 1:
        raise _malformed(f"The multipart form is cut off, or a part has no name. {EXAMPLE}.")
    _decode(body, "utf-8")
    return pairs


def _fields(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        _check_text(name, value)
        if name in fields:
            raise invalid({name: "This was sent twice. Send it once."})
        fields[name] = value
    return fields


def _check_text(name: str, value: object) -> None:
    if UNSTORABLE.search(name) or (isinstance(value, str) and UNSTORABLE.search(value)):
        why = "Text cannot hold a NUL or half of a surrogate pair."
        raise invalid({UNSTORABLE.sub("\ufffd", name): why})


def _not_a_number(name: str) -> NoReturn:
    raise _malformed(f"{name} is not JSON. Send a whole number.")


def _malformed(detail: str) -> Problem:
    return Problem("malformed_request", detail)


_JSON = json.JSONDecoder(object_pairs_hook=_fields, parse_constant=_not_a_number)
