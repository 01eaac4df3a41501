"""Renders a page's own parts, apart from the frame that says who is reading it."""

from functools import cached_property

from jinja2 import Environment
from markupsafe import Markup
from msgspec import Struct

from grader.plugins.server.web.caching import CachedResponse


class Content(Struct, frozen=True, dict=True):
    title: Markup
    hero: Markup
    body: Markup

    @cached_property
    def fragment(self) -> CachedResponse:
        """What a page is sent when it asks whether anything is new."""
        html = f'<div id="hero">{self.hero}</div><div id="live">{self.body}</div>'
        return CachedResponse(html.encode(), "text/html")


def rendered(environment: Environment, template: str, context: dict[str, object]) -> Content:
    """The template extends `base.html`, which sets a variable for each part."""
    module = environment.get_template(template).make_module(context)
    parts = (getattr(module, name) for name in ("page_title", "hero", "main"))
    return Content(*map(_without_styles, parts))


def _without_styles(html: str) -> Markup:
    """The content security policy allows no style attribute, so the script applies these.

    In text, a quotation mark is always escaped, so only attributes match.
    """
    return Markup(str(html).replace(' style="', ' data-style="'))
