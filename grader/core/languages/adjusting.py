"""Applies a contest's `languages:` to those that the plugins provide."""

from grader.core.languages.base import Language
from grader.core.loading import Plugins
from grader.model import LanguageSettings


def for_contest(plugins: Plugins, settings: LanguageSettings) -> Plugins:
    """The same plugins, with the languages as the contest has them."""
    if not settings:
        return plugins
    return plugins.with_languages([adjusted(plugins, name, settings) for name in settings])


def adjusted(plugins: Plugins, name: str, settings: LanguageSettings) -> Language:
    """Raises ValueError if the language cannot take its settings."""
    language = plugins.languages.get(name)
    if language is None:
        language = Language()
        language.name = name
    return language.adjusted(settings[name])
