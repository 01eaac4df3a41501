"""Digests of all that could change a build or an outcome."""

import hashlib
import os

import msgspec
from msgspec.structs import replace

from grader.core.scheduling.jobs import Job
from grader.model import Blob, PluginCode, Program


def program_key(program: Program) -> bytes:
    """A program's digest, whoever sent it. Its files' names count, as messages hold them."""
    return joined_key(program.language, program.files, program.main, program.own, program.defect)


def plugin_key(code: PluginCode) -> bytes:
    """A plugin's digest. It leaves out where the plugin lies, so that a contest can be moved."""
    files = sorted(code.files.items())
    return joined_key([(os.fsencode(name), data, name in code.executables) for name, data in files])


def job_key(job: Job) -> bytes:
    rules = job.rules
    settings = (rules.delivery, rules.compare, rules.leniency, rules.has_files, rules.limits)
    plugin = plugin_key(rules.plugin) if rules.plugin else None
    validation = rules.validation and replace(rules.validation, programs=())
    validating = validation, [program_key(each) for each in job.validators], rules.checker
    judging = plugin, validating, rules.withheld, rules.measures_cases, job.answering
    return joined_key(program_key(job.program), settings, judging)


def joined_key(*values: object) -> bytes:
    encoded = msgspec.msgpack.encode(values, order="deterministic", enc_hook=_blob_digest)
    return hashlib.blake2b(encoded, digest_size=16).digest()


def _blob_digest(blob: Blob) -> str:
    return blob.digest
