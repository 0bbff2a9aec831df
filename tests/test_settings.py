"""The settings module, run afresh in this process for each environment."""

import runpy

import pytest

from tests.servers import ROOT


@pytest.fixture
def load(monkeypatch):
    def run(**env):
        monkeypatch.delenv("DATABASE_URL", raising=False)
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(ROOT / "noughts_api" / "settings.py")

    return run


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NOUGHTS_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/games"),
        ("DATABASE_URL", "hunter2"),
        ("NOUGHTS_WEBHOOK_URL", "app.example.com/hunter2"),
        ("NOUGHTS_WEBHOOK_URL", "https://app.example.com:hunter2/"),
        ("NOUGHTS_WEBHOOK_SECRET", "hunter2"),
        ("NOUGHTS_WEBHOOK_SECRET", "whsec_hunter2"),
        ("NOUGHTS_JWT_SECRET", "hunter2"),
        ("NOUGHTS_JWT_JWKS_URL", "file:///keys.json"),
        ("NOUGHTS_JWT_JWKS_URL", "https://user:hunter2@keys.example/"),
        ("NOUGHTS_WEBHOOK_URL", "http://999.1.1.1/"),
        ("NOUGHTS_TIME_ZONE", "Mars/Olympus"),
        ("NOUGHTS_PROXY_HOPS", "-1"),
        ("NOUGHTS_URL_PREFIX", "https://example.com/noughts"),
        ("NOUGHTS_URL_PREFIX", "/admin"),
        ("NOUGHTS_LOG_LEVEL", "loud"),
        ("NOUGHTS_PLAYER_LIMIT", "600"),
        ("NOUGHTS_ADDRESS_LIMIT", "0/min"),
        ("NOUGHTS_SIGNUP_LIMIT", "6/fortnight"),
        ("NOUGHTS_TRUSTED_PROXIES", "proxy.example.com"),
        ("NOUGHTS_CORS_ORIGINS", "app.example.com"),
        ("NOUGHTS_ALLOWED_HOSTS", "https://games.example.com"),
        ("NOUGHTS_ABORT_LIMIT", "5"),
        ("NOUGHTS_BANNED_WORDS", "/dev/null/words"),
        ("NOUGHTS_ADMIN", "maybe"),
        ("NOUGHTS_HTTPS", "on"),
        ("NOUGHTS_LOG_FORMAT", "xml"),
        ("NOUGHTS_LOCK_SECONDS", "0"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(load, name, value):
    with pytest.raises(SystemExit, match=rf"^{name}: .*\.\Z") as stop:
        load(**{name: value})
    assert "hunter2" not in str(stop.value)


@pytest.mark.parametrize("password", ["a/b", "12/34", "a#b", "12#b", "12?b"])
def test_a_password_that_would_name_another_host_says_to_percent_encode(load, password):
    with pytest.raises(SystemExit, match="Percent-encode"):
        load(DATABASE_URL=f"postgresql://noughts:{password}@database/noughts")


@pytest.mark.parametrize(
    ("after_password", "cause"),
    [
        ("host/name?pgbouncer=true", "remove 'pgbouncer'"),
        ("host/name?sslmode=require&supa=base-pooler.x", "remove 'supa' from"),
        ("host/name?schema=public&pool=5", "'schema' and 'pool'"),
        ("one:5432,two:5433/name", "host=one,two&port=5432,5433"),
        ("one:5432,two/name", "host=one,two&port=5432,5433"),
        ("host:54x/name", "port is not a number"),
        ("host", "names no database"),
        ("host:5432/?sslmode=require", "names no database"),
        ("//cloudsql/project:region:instance/db", "host=/cloudsql/project:region:instance"),
    ],
)
def test_a_database_url_that_cannot_work_is_one_line_with_its_cause(load, after_password, cause):
    with pytest.raises(SystemExit, match=r"^DATABASE_URL: .*\.\Z") as stop:
        load(DATABASE_URL=f"postgresql://user:hunter2@{after_password}")
    line = str(stop.value)
    assert (cause in line, "hunter2" in line, "Percent" in line) == (True, False, False)


def test_the_name_may_be_a_parameter(load):
    settings = load(DATABASE_URL="postgresql://host?dbname=name", NOUGHTS_SECRET_KEY="k")
    assert settings["DATABASES"]["default"]["NAME"] == "name"


@pytest.mark.parametrize("host", ["one,two", "/cloudsql/project:region:instance"])
def test_the_forms_that_those_lines_advise_are_accepted(load, host):
    url = f"postgresql://user:password@/name?host={host}&port=5432"
    database = load(DATABASE_URL=url, NOUGHTS_SECRET_KEY="k")["DATABASES"]["default"]
    assert (database["NAME"], database["OPTIONS"]["host"]) == ("name", host)


def test_half_a_webhook_set_up_names_the_other_half(load):
    with pytest.raises(SystemExit, match=r"^NOUGHTS_WEBHOOK_SECRET: set it too"):
        load(NOUGHTS_WEBHOOK_URL="http://127.0.0.1/")


@pytest.mark.parametrize("given", [["SECRET"], ["ISSUER", "AUDIENCE"], ["JWKS_URL", "ISSUER"]])
def test_half_a_sign_in_set_up_stops_start_up(load, given):
    with pytest.raises(SystemExit, match="set it too"):
        load(**{f"NOUGHTS_JWT_{name}": "http://127.0.0.1/" + "a" * 32 for name in given})


APPLE = {"JWKS_URL": "https://keys.example/", "ISSUER": "https://apple", "AUDIENCE": "ios"}


def named(name, **changes):
    return {f"NOUGHTS_JWT_{name}_{part}": value for part, value in (APPLE | changes).items()}


def test_named_providers_and_lists(load):
    secrets = ["whsec_" + letter * 32 for letter in "ab"]
    hooks = {
        "NOUGHTS_WEBHOOK_URL": "http://127.0.0.1/",
        "NOUGHTS_WEBHOOK_SECRET": ", ".join(secrets),
    }
    settings = load(**named("APPLE"), **named("G2", ISSUER="My App,b"), **hooks)
    assert [(one.name, one.issuers[:2]) for one in settings["JWT_PROVIDERS"]] == [
        ("apple", ["https://apple"]),
        ("g2", ["My App", "b"]),
    ]
    assert settings["WEBHOOK_SECRETS"] == secrets


@pytest.mark.parametrize(
    ("env", "line"),
    [
        *[
            (named("APPLE", **{part: ""}), f"NOUGHTS_JWT_APPLE_{part}: set it too")
            for part in APPLE
        ],
        (named("A") | named("B", ISSUER="b,https://apple"), "B_ISSUER: .* NOUGHTS_JWT_A_ISSUER"),
        (named("MY_APP"), "MY_APP_.*letters and digits"),
        (named("APPLE", SECRET="s" * 32), "APPLE_SECRET: set either"),
        ({"NOUGHTS_WEBHOOK_SECRET": f"whsec_{'a' * 32},whsec_hunter2"}, "SECRET: secret 2 of 2"),
    ],
)
def test_a_bad_provider_or_list_is_one_line_and_changes_nothing(load, tmp_path, env, line):
    with pytest.raises(SystemExit, match=line) as stop:
        load(NOUGHTS_DATA_DIR=str(tmp_path / "data"), **env)
    assert ("\n" in str(stop.value), "hunter2" in str(stop.value)) == (False, False)
    assert list(tmp_path.iterdir()) == []
