"""The admin: a read-only window on the game's records, where players can also be moderated."""

from django.contrib import admin

# Importing these registers their models.
from games.admin import log, players, plays, reports, staff, suspensions, webhooks

admin.site.site_header = admin.site.site_title = "Noughts admin"
admin.site.index_title = "Overview"
admin.site.index_template = "games/admin/overview.html"
admin.site.login_template = "games/admin/login.html"
admin.site.enable_nav_sidebar = False  # The lists need the width.
