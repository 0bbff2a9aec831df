"""The steps of `Game.save()`. Start reading at `commit.py`."""
