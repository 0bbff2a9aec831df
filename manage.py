#!/usr/bin/env python
"""Django's command line. An installed copy has the same commands as `noughts`."""

from noughts_api.cli import manage

if __name__ == "__main__":
    manage()
