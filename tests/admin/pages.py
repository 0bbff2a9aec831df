"""The admin's lists and actions, as a member of staff uses them."""

from games.models import Player


def url(model, *rest):
    return "/".join(["/admin/games", model.__name__.lower(), *map(str, rest), ""])


def listed(admin_client, model, **query):
    return list(admin_client.get(url(model), query).context["cl"].result_list)


def act(client, action, *ids, model=Player, query="", **fields):
    form = {"action": action, "_selected_action": ids, **fields}
    return client.post(url(model) + query, form, follow=True)
