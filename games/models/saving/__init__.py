"""The steps of `Game.save()` and `Game.delete()`. Start reading at `commit.py`."""
