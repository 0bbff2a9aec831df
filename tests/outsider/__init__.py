"""An app that somebody new might write beside this one, from Django's and DRF's own docs."""
