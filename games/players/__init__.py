"""Who is playing: guests, their devices, their accounts and their erasure."""

from games.players.accounts import link_account, sign_in
from games.players.erasure import delete
from games.players.guests import create, rename, reset_scores, set_suspended
from games.players.tokens import (
    create_link_code,
    digest,
    identify,
    revoke_token,
    sign_out_everywhere,
    use_link_code,
)
