"""A sign-in provider on loopback: it publishes its keys and signs id tokens."""

import json
import time
from contextlib import contextmanager
from functools import cache
from threading import Event

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from tests.receiver import Quiet, serving

CLAIMS = {"iss": "https://issuer.example", "aud": "app", "sub": "account-1"}
SIGN_IN_SECRET = "s" * 32
# With these variables, a real server takes id tokens that are signed with that secret.
SIGN_IN = {
    "NOUGHTS_JWT_SECRET": SIGN_IN_SECRET,
    "NOUGHTS_JWT_ISSUER": CLAIMS["iss"],
    "NOUGHTS_JWT_AUDIENCE": CLAIMS["aud"],
}


@cache
def private_key(algorithm, name):
    if algorithm == "RS256":
        return rsa.generate_private_key(65537, 2048)
    return ec.generate_private_key(ec.SECP256R1())


def public_jwk(algorithm, name):
    key = private_key(algorithm, name).public_key()
    jwk = jwt.get_algorithm_by_name(algorithm).to_jwk(key, as_dict=True)
    return jwk | {"kid": name, "alg": algorithm, "use": "sig"}


def id_token(algorithm="ES256", kid="ES256", key=None, expires_in=600, **claims):
    now = int(time.time())
    claims = CLAIMS | {"iat": now, "exp": now + expires_in} | claims
    claims = {name: value for name, value in claims.items() if value is not None}
    key = key or (None if algorithm == "none" else private_key(algorithm, kid))
    return jwt.encode(claims, key, algorithm, {"kid": kid})


class Publish(Quiet):
    def do_GET(self):
        self.server.fetches += 1
        self.server.awake.wait(60)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body or json.dumps({"keys": self.server.keys}).encode())


@contextmanager
def providing():
    with serving(Publish) as server:
        server.keys = [public_jwk(algorithm, algorithm) for algorithm in ("RS256", "ES256")]
        server.fetches, server.status, server.body, server.awake = 0, 200, None, Event()
        server.awake.set()
        yield server
        server.awake.set()
