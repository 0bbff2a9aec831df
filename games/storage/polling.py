"""The queries with which the server finds out which parked long polls have news."""

import json
from collections.abc import Collection
from uuid import UUID

from django.db import connection


def versions_for_owner(game_ids: Collection[UUID]) -> dict[UUID, object]:
    """Returns the version of each game, or None for one that its owner no longer has."""
    return _versions_unless("removed_by_owner", game_ids)


def versions_for_guest(game_ids: Collection[UUID]) -> dict[UUID, object]:
    return _versions_unless("removed_by_guest", game_ids)


def versions_for_challenged(game_ids: Collection[UUID]) -> dict[UUID, object]:
    return _versions_unless("is_withheld", game_ids)


def _versions_unless(hiding_column: str, game_ids: Collection[UUID]) -> dict[UUID, object]:
    query = f"SELECT version FROM games_game WHERE id = {{id}} AND NOT {hiding_column}"
    return _value_for_each(query, game_ids)


def feed_stamps(player_ids: Collection[UUID]) -> dict[UUID, object]:
    """Returns the stamp of each player's feed, or None for a player who has been erased."""
    of_feed = "SELECT stamp FROM games_feed WHERE player_id = {id}"
    without_feed = "SELECT '' FROM games_player WHERE id = {id}"
    return _value_for_each(f"coalesce(({of_feed}), ({without_feed}))", player_ids)


def _value_for_each(query: str, ids: Collection[UUID]) -> dict[UUID, object]:
    """Returns, for each id, the one value that the SQL `query` gives with it in place of `{id}`.

    It is in SQL because it runs ten times a second, and the ORM would convert every id twice over.
    The ids go in as one JSON array, whose elements both databases call `value`.
    """
    if connection.vendor == "sqlite":
        each_id = "json_each(%s)"
        one_id = "value"
    else:
        each_id = "json_array_elements_text(%s)"
        one_id = "value::uuid"
    subquery = query.format(id=f"ids.{one_id}")
    by_hex = {one.hex: one for one in ids}
    with connection.cursor() as cursor:
        sql = f"SELECT ids.value, ({subquery}) FROM {each_id} AS ids"
        cursor.execute(sql, [json.dumps(list(by_hex))])
        return {by_hex[key]: value for key, value in cursor.fetchall()}
