"""The plugins, loaded once for each run of `grade`."""

import click

from grader.cli.console import stdout_kept_clean
from grader.core.loading import Plugins

_KEY = "grader.plugins"  # in click's context


def loaded_plugins() -> Plugins:
    """Raises GradeError if an installed one is broken."""
    context = click.get_current_context(silent=True)  # shell completion has none
    meta = context.meta if context else {}
    if _KEY not in meta:
        with stdout_kept_clean():
            meta[_KEY] = Plugins()
    plugins: Plugins = meta[_KEY]
    return plugins
