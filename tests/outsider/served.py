"""The settings of a real server to which an outsider has added Sentry, a throttle and views."""

import sentry_sdk

from noughts_api.settings import *  # noqa: F403
from noughts_api.settings import REST_FRAMEWORK

sentry_sdk.init()  # With no address, it sends nothing anywhere.

ROOT_URLCONF = "tests.outsider.streams"
REST_FRAMEWORK["DEFAULT_THROTTLE_CLASSES"] += ["rest_framework.throttling.UserRateThrottle"]
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = {"user": "4/min"}
