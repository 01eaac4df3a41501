"""Draws an event's generated inputs, and checks that inputs are legal."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from grader.errors import GradeError
from grader.files.reading import shown
from grader.model import MIB, Blob, Case, Event, Spool, as_blob
from grader.plugins import EventPlugin, blamed_on, describe

PUBLIC_SEED = "public"
MAX_GENERATED_DATA = 8192 * MIB  # in all of an event's generated inputs


def illegality(plugin: EventPlugin, data: Blob) -> str | None:
    """Why the plugin refuses an input, if it does."""
    if not plugin.has("grader_validate"):
        return None
    text = data.text()
    with blamed_on(f"{plugin.file}: grader_validate"):
        try:
            plugin.hook.grader_validate(text=text)
        except ValueError as error:
            return str(error) or describe(error)
    return None


def generate(plugin: EventPlugin, rng: Random, group: str) -> Blob:
    with blamed_on(f"{plugin.file}: grader_generate"):
        text = plugin.hook.grader_generate(rng=rng, group=group)
        if not isinstance(text, str):
            where = f" for the group {group}" if group else ""
            raise TypeError(f"it must return text{where}, not {text!r}")
        return as_blob(text)


def draw(event: Event, plugin: EventPlugin, seed: str | None, spool: Spool) -> Iterator[Case]:
    """Each case has a generator of its own, so that adding one changes no other."""
    if event.batches and not plugin.has("grader_generate"):
        raise GradeError(f"{shown(event.fixtures)}: generate needs grader_generate in plugin.py")
    drawn: Counter[str] = Counter()
    size = 0
    for batch in event.batches:
        for _ in range(batch.count):
            drawn[batch.group] += 1
            name = f"{batch.group}-generated-{drawn[batch.group]}".removeprefix("-")
            own_seed = f"{seed or PUBLIC_SEED}/{event.name}/{name}"
            data = generate(plugin, Random(own_seed), batch.group)
            if cause := illegality(plugin, data):
                raise GradeError(f"{plugin.file}: grader_generate made an illegal input: {cause}")
            size += data.size
            if size > MAX_GENERATED_DATA:
                limit = f"the limit of {MAX_GENERATED_DATA // MIB:,} MiB"
                raise GradeError(f"{shown(event.fixtures)}: the generated inputs pass {limit}")
            yield Case(name, spool.keep(data), group=batch.group, hidden=True, seed=own_seed)
