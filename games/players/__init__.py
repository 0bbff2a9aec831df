"""Players, with their devices, data, accounts, blocks and suspensions, and their erasure."""

from games.players.accounts import Identity, link_account, sign_in
from games.players.blocks import block, unblock
from games.players.data import delete_data, put_data
from games.players.devices import update_device
from games.players.erasure import delete
from games.players.profiles import clear_name, create, rename
from games.players.reports import report
from games.players.scores import reset_scores
from games.players.suspensions import lift_from_accounts, set_suspended
from games.players.tokens import (
    create_link_code,
    digest,
    identify,
    revoke_token,
    sign_out_everywhere,
    use_link_code,
)
