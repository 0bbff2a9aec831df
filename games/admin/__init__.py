"""The admin: a read-only window on the game's records, where players can also be moderated."""

from django.contrib import admin

from games.admin import players, plays, webhooks  # which register the models

admin.site.site_header = admin.site.site_title = "Noughts admin"
admin.site.index_title, admin.site.index_template = "Overview", "games/admin/overview.html"
admin.site.enable_nav_sidebar = False  # the lists need the width
