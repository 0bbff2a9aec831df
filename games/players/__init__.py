"""Who is playing: guests, their devices, their accounts, their blocks and their erasure."""

from games.players.accounts import Identity, link_account, sign_in
from games.players.blocks import block, unblock
from games.players.erasure import delete
from games.players.guests import clear_name, create, rename, reset_scores, set_suspended
from games.players.reports import report
from games.players.tokens import (
    create_link_code,
    digest,
    identify,
    revoke_token,
    sign_out_everywhere,
    use_link_code,
)
