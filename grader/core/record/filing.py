"""What an outcome is filed under: all that the contest decided, and nothing about the machine.

These digests are part of the record's format, and must come out the same in every release.
"""

import hashlib
import os
from collections.abc import Mapping, Set
from decimal import Decimal

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from grader.model import Blob, LanguageSettings, PluginCode, Program, Rules, Timing, Validation


def rules_digest(rules: Rules, timing: Timing, languages: LanguageSettings) -> bytes:
    """Of all in an event, beside its cases, that decides an outcome."""
    limits, validation = rules.limits, rules.validation or Validation()
    if timing.derivation and timing.derivation.first:
        limits = replace(limits, time=timing.derivation.first)
    validators = [entry_key(each, each.language, languages, b"") for each in validation.programs]
    plugin = plugin_files(rules.plugin)
    checker = rules.compare, rules.leniency, rules.checker, rules.withheld, plugin
    decided = rules.delivery, limits, checker, replace(validation, programs=()), validators
    # Only raw values add to it, since the digests of all other events must stay as they are.
    return digest(plain((*decided, "raw values") if rules.measures_cases else decided))


def entry_key(program: Program, language: str, languages: LanguageSettings, rules: bytes) -> bytes:
    """`language` is the one that it was sent in, since the machine may say what runs that."""
    files = {name: data.digest for name, data in program.files.items()}
    whole = files, program.main, program.own, bool(program.defect)
    return digest(whole, language, plain(languages.get(language, {})), rules)


def digest(*values: object) -> bytes:
    encoded = msgspec.msgpack.encode(values, order="deterministic")
    return hashlib.blake2b(encoded, digest_size=16).digest()


def plugin_files(code: PluginCode | None) -> object:
    """Files' modes are left out, since a copy of the folder may lose them."""
    return code and sorted((os.fsencode(name), data.digest) for name, data in code.files.items())


def plain(value: object) -> object:
    """A setting that is left at its default is left out, so a release may add to them."""
    if isinstance(value, Struct):
        given = {each.name: getattr(value, each.name) for each in fields(value)}
        return {f.name: plain(given[f.name]) for f in fields(value) if given[f.name] != f.default}
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, Set):
        return sorted(value)
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Blob):
        return value.digest
    if isinstance(value, int | float | Decimal):
        return float(value)
    return value
