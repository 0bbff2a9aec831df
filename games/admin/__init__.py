"""The admin: a read-only window on the game's records, where a player can also be erased."""

from django.contrib import admin

from games.admin import records

admin.site.site_header = admin.site.site_title = "Noughts admin"
admin.site.index_title = "Records"
admin.site.enable_nav_sidebar = False  # the lists need the width
