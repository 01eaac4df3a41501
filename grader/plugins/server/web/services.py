"""What the routes work with. It belongs to the application, and is found through Flask."""

from dataclasses import dataclass, field
from threading import Lock, Semaphore

from flask import current_app
from jinja2 import Environment

from grader.plugins.server.live.round import Round
from grader.plugins.server.stored.accounts import Accounts
from grader.plugins.server.stored.messages import Messages
from grader.plugins.server.web.limits import RateLimits
from grader.plugins.server.web.naming import Names
from grader.plugins.server.web.views import Views


@dataclass
class Services:
    round: Round
    accounts: Accounts
    messages: Messages
    limits: RateLimits
    views: Views
    names: Names
    templates: Environment
    registering: Lock = field(default_factory=Lock)
    storing: Lock = field(default_factory=Lock)
    # Only so many requests may wait for the pack, since attempts need threads too.
    pack_waiters: Semaphore = field(default_factory=lambda: Semaphore(2))


def services() -> Services:
    found: Services = current_app.extensions["grader"]
    return found
