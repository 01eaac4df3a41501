"""Draws an event's generated inputs, and checks that inputs are legal."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from grader.core.judging.drawn import drawn_case
from grader.core.loading import EventPlugin, blamed_on, describe
from grader.errors import GradeError
from grader.files.case_files import CaseData
from grader.files.reading import shown
from grader.model import MIB, Blob, Case, Event, Spool

MAX_GENERATED_DATA = 8192 * MIB  # in all of an event's generated inputs


def illegality(plugin: EventPlugin, case: Case) -> str | None:
    """Why the plugin refuses a case's input, if it does."""
    if not plugin.has("grader_validate"):
        return None
    text = case.input
    with blamed_on(f"{plugin.file}: grader_validate"):
        try:
            plugin.hook.grader_validate(text=text, group=case.group)
        except ValueError as error:
            return str(error) or describe(error)
    return None


class Generator:
    """Draws the cases of one event."""

    def __init__(self, event: Event, plugin: EventPlugin) -> None:
        self._event, self._plugin = event, plugin
        self._data = CaseData(event.fixtures.parent)

    def draw(self, rng: Random, blank: Case) -> Case:
        """`blank`, which has only a name and a group, with data drawn for it."""
        with blamed_on(f"{self._plugin.file}: grader_generate"):
            drawn = self._plugin.hook.grader_generate(rng=rng, group=blank.group)
            return drawn_case(drawn, self._event, self._data, blank)


def draw(event: Event, plugin: EventPlugin, seed: str | None, spool: Spool) -> Iterator[Case]:
    """The generated cases. Each has a seed of its own, so that adding one changes no other."""
    if event.batches and not plugin.has("grader_generate"):
        raise GradeError(f"{shown(event.fixtures)}: generate needs grader_generate in plugin.py")
    assert seed or not event.batches
    drawn: Counter[str] = Counter()
    generator, size = Generator(event, plugin), 0
    shared = {id(data): data.size for data in event.files.values()}
    shared_size = sum(shared.values())

    def keep(data: Blob) -> Blob:
        return data if id(data) in shared else spool.keep(data)

    for batch in event.batches:
        for _ in range(batch.count):
            drawn[batch.group] += 1
            name = f"{batch.group}-generated-{drawn[batch.group]}".removeprefix("-")
            own_seed = f"{seed}/{event.name}/{name}"
            blank = Case(name, "", group=batch.group, hidden=True, seed=own_seed)
            case = generator.draw(Random(own_seed), blank)
            if cause := illegality(plugin, case):
                raise GradeError(f"{plugin.file}: grader_generate made an illegal input: {cause}")
            size += max(0, case.input_size - shared_size)
            if size > MAX_GENERATED_DATA:
                limit = f"the limit of {MAX_GENERATED_DATA // MIB:,} MiB"
                raise GradeError(f"{shown(event.fixtures)}: the generated inputs pass {limit}")
            yield case.with_blobs(keep)
