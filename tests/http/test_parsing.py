"""Bodies as clients, shells and editors really send them, to a real server."""

import gzip

import pytest

from tests.client import faults, ok, refused
from tests.servers import answer_on, raw

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=B"
EASY = '{"difficulty": "easy"}'
PART = b'--B\r\nContent-Disposition: form-data; name="difficulty"\r\n\r\neasy\r\n'
NAME_PART = '--B\r\nContent-Disposition: form-data; name="name"\r\n\r\nZoë\r\n--B--\r\n'
QUOTED = PART.replace(b"\r\n\r\n", b"\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n")


@pytest.fixture(scope="module")
def player(server):
    return server.guest()


def post(player, body, label=JSON, path="/games"):
    return player.post(path, content=body, headers={"Content-Type": label} if label else {})


@pytest.mark.parametrize(
    ("body", "label"),
    [
        *[
            (EASY, label)
            for label in (JSON, FORM, MULTIPART, "text/plain", "Application/JSON", None)
        ],
        (EASY, "application/vnd.api+json; charset="),
        (EASY.encode("utf-8-sig"), f"{JSON}; charset=UTF-8"),
        *[(EASY.encode(codec), f"{JSON}; charset={codec}") for codec in ("utf-16", "utf-16be")],
        *[(EASY.encode(codec), JSON) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        ('\r\n{\r\n\t"difficulty" : " EASY ",\r\n\t"seed": null\r\n}\r\n', JSON),
        *[(form, FORM) for form in ("difficulty=easy", "difficulty=Easy+\r\n", "difficulty=easy&")],
        ("difficulty=easy\r\n".encode("utf-16"), FORM),
        (PART + b"--B--\r\n", MULTIPART),
        (PART + b"--B--\r\n", "Multipart/Form-Data; Boundary=B"),
    ],
)
def test_an_ordinary_body_is_read_whatever_its_label_or_encoding(player, body, label):
    assert ok(post(player, body, label), 201)["difficulty"] == "easy"


@pytest.mark.parametrize("charset", ["*=bogus''%41", "=hex", "=undefined", "=idna", "=rot13"])
def test_a_nonsensical_charset_does_no_harm(player, charset):
    response = post(player, EASY, f"{JSON}; charset{charset}", "/games?_=%E9")
    assert "percent-encoded" in refused(response, 400, "malformed_request")["detail"]
    response = post(player, EASY, f"{JSON}; charset{charset}", "/games?_=1")
    if charset in ("=hex", "=undefined", "=rot13"):  # No text can be read with these.
        assert "charset" in refused(response, 400, "malformed_request")["detail"]
    else:
        assert ok(response, 201)["difficulty"] == "easy"


def test_the_labels_charset_is_believed_and_nothing_is_guessed(player):
    response = post(player, '{"name": "Zoë"}', f"{JSON}; charset=ISO-8859-1", "/players")
    assert ok(response, 201)["name"] == "Zoë".encode().decode("latin-1")


@pytest.mark.parametrize("charset", ["hex", "rot13", "undefined", "punycode"])
@pytest.mark.parametrize("path", ["/api/v1/docs?_=1", "/admin/login/?next=/admin/"])
def test_a_charset_is_not_applied_to_a_pages_query(server, path, charset):
    response = server.get(path, headers={"Content-Type": f"text/plain; charset={charset}"})
    assert response.status_code == 200


def test_a_chunked_body_is_read_whole(player):
    chunks = iter([EASY[:5].encode(), EASY[5:].encode()])
    assert ok(post(player, chunks), 201)["difficulty"] == "easy"


def test_a_body_survives_an_offer_to_upgrade_as_javas_client_makes(server, player):
    upgrade = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
    length = f"Content-Length: {len(EASY)}"
    request = raw(player, "POST /api/v1/games", *upgrade, length, body=EASY.encode())
    with server.connect(request) as connection:
        assert ok(answer_on(connection), 201)["difficulty"] == "easy"


@pytest.mark.parametrize("body", [b"", b"\r\n", b"\xef\xbb\xbf"])
def test_no_body_is_the_same_as_an_empty_object(player, body):
    game = ok(post(player, body), 201)
    assert ok(post(player, body, None, f"/games/{game['id']}/restart"))["round"] == 2
    assert ok(post(player, body, FORM, "/scores/reset"))["played"] == 0


def test_a_post_with_no_length_at_all_is_empty(server, player):
    with server.connect(raw(player, "POST /api/v1/games")) as connection:
        assert ok(answer_on(connection), 201)["difficulty"] == "hard"


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ('{"name": "Zoë"}'.encode("latin-1"), "text/plain; charset=ISO-8859-1"),
        ('{"name": "Zoë"}'.encode("cp1252"), f"{JSON}; charset=windows-1252"),
        ('{"name": "Zo\\u00eb"}', JSON),
        ("name=Zo%C3%AB", FORM),
        ("name=Zo%C3%AB".encode("utf-16"), f"{FORM}; charset=utf-16"),
        ("name=Zo%EB", f"{FORM}; charset=ISO-8859-1"),
        ("name=Zoë", FORM),
        ("name=Zo%C3%AB".encode("utf-16"), FORM),
        (NAME_PART.encode(), MULTIPART),
        (NAME_PART.encode("cp1252"), f"{MULTIPART}; charset=windows-1252"),
    ],
)
def test_accents_arrive_intact(player, body, label):
    assert ok(post(player, body, label, "/players"), 201)["name"] == "Zoë"


def test_a_form_may_escape_only_some_of_its_accents(player):
    response = post(player, b"name=\xc1l%E9", f"{FORM}; charset=windows-1252", "/players")
    assert ok(response, 201)["name"] == "Álé"


@pytest.mark.parametrize(
    ("body", "label", "why"),
    [
        ('{"difficulty": "ea', JSON, "line 1, column 16"),
        ("'{difficulty:easy}'", FORM, "quotes included"),
        ("difficulty=easy", JSON, "not JSON"),
        (EASY + EASY, JSON, "Extra data"),
        *[(body, JSON, "not an object") for body in ("[]", "4", '"{}"')],
        pytest.param("[" * 1000, JSON, "JSON object", id="brackets"),
        pytest.param('{"seed": ' + "9" * 5000 + "}", JSON, "too long", id="digits"),
        ('{"seed": NaN}', JSON, "NaN is not JSON"),
        ('{"name": "Zoë"}'.encode("cp1252"), JSON, "not UTF-8"),
        ("name=Zo%EB", FORM, "not UTF-8"),
        ('{"name": "Zoë"}', f"{JSON}; charset=us-ascii", "not ASCII"),
        (EASY.encode("utf-16"), f"{JSON}; charset=utf8", "not UTF-8"),
        (EASY, f"{JSON}; charset=nonsense", "charset in Content-Type is not known"),
        ("name=Zo", f"{FORM}; charset=hex", "charset in Content-Type is not known"),
        (NAME_PART, f"{MULTIPART}; charset=nonsense", "charset in Content-Type is not known"),
        (PART, MULTIPART, "cut off"),
        ("[object Object]", "text/plain", "JSON.stringify"),
        (QUOTED + b"--B--", MULTIPART, "quoted-printable"),
        (QUOTED.replace(b"quoted-printable", b"BASE64") + b"--B--", MULTIPART, "base64"),
        (b"--B\r\n\r\neasy\r\n--B--", MULTIPART, "no name"),
        (PART + b"--B--", "multipart/form-data", "cannot be read"),
        (PART.replace(b"easy", b"\xeb") + b"--B--", MULTIPART, "not UTF-8"),
        (NAME_PART.replace('"name"', '"name"; filename=""').encode("cp1252"), MULTIPART, "UTF-8"),
    ],
)
def test_what_cannot_be_parsed_says_why(player, body, label, why):
    assert why in refused(post(player, body, label), 400, "malformed_request")["detail"]


@pytest.mark.parametrize(
    ("body", "field", "why"),
    [
        ('{"dificulty": "easy"}', "dificulty", "Did you mean difficulty?"),
        ('{"MARK": "O"}', "MARK", "Did you mean mark?"),
        ('{"board": null}', "board", "The fields are: mode, difficulty, mark, seed"),
        ('{"difficulty": "impossible"}', "difficulty", "beginner, easy"),
        ('{"mark": 0}', "mark", "X, O"),
        ('{"mark": "X", "mark": "O"}', "mark", "twice"),
        ("mark=X&mark=O", "mark", "twice"),
        ('{"mark": "\\ud800"}', "mark", "surrogate"),
        ('{"\\ud800": 1}', "\ufffd", "surrogate"),
        ('{"mark": "X\\u0000"}', "mark", "NUL"),
        ("mark=%00", "mark", "NUL"),
    ],
)
def test_a_bad_field_is_named(player, body, field, why):
    assert why in faults(post(player, body, FORM))[field]


def test_an_uploaded_file_is_not_a_value(player):
    assert "not a file" in faults(player.post("/games", files={"mark": b"O"}))["mark"]


def test_other_media_are_unsupported(player):
    refused(post(player, "<easy/>", "application/xml"), 415, "unsupported_media_type")
    packed = player.post(
        "/games", content=gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}
    )
    assert "uncompressed" in refused(packed, 415, "unsupported_media_type")["detail"]


def test_nothing_is_silently_dropped_from_a_query_or_an_unexpected_body(player):
    assert faults(player.post("/games?mark=O")) == {"mark": "Send this in the body."}
    misplaced = player.request("GET", "/games", json={"limit": 1})
    assert faults(misplaced) == {"limit": "Send this in the query."}
    assert list(faults(player.get("/docs?x=1"))) == ["x"]
    assert list(faults(player.get("/games?limit=1&limit=2"))) == ["limit"]
    assert list(faults(player.get("/games?_=%00"))) == ["_"]
    ok(player.get("/scores?_=1712&_t=a"))
