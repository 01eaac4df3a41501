"""One connection to a Dask scheduler, and what is known through it. It is never opened twice."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from distributed import Client
from msgspec.structs import replace

from grader.errors import GradeError
from grader.executors import Abilities, Order, Task
from grader.plugins.dask import worker as dask_worker
from grader.plugins.dask.worker import Grading, Member, resources_for

POLL_SECONDS = 0.5
_SILENT_SECONDS = 30  # after which a scheduler that does not answer counts as gone
_PARTING_SECONDS = 2


class Connection:
    """All of it runs on one event loop, where any wait for Dask can be cancelled."""

    def __init__(self, address: str, order: Order, grading: str) -> None:
        self._address, self._order, self._grading = address, order, grading
        self._client: Any = None
        self._is_lost = False
        self._questions: dict[Member, asyncio.Task[Abilities | str | None]] = {}
        self._answers: dict[Member, Abilities | str] = {}
        self._stranded: list[str] = []
        self._held: dict[str, Any] = {}  # the shared parts, as the cluster has them

    @property
    def workers(self) -> dict[Member, Abilities]:
        """Those that are ready to grade, the oldest first."""
        answers = self._answers if self._is_open else {}
        return {member: said for member, said in answers.items() if isinstance(said, Abilities)}

    @property
    def refusals(self) -> list[str]:
        """Why each of the others cannot."""
        return [said for said in self._answers.values() if isinstance(said, str)]

    @property
    def knows_every_worker(self) -> bool:
        return len(self._answers) == len(self._questions)

    def can_do(self, task: Task) -> bool:
        return any(each.has(task.stamps) for each in self.workers.values())

    async def open(self, seconds: float) -> None:
        connect: Any = Client
        with _told_as(f"cannot reach a Dask scheduler at {self._address}"):
            self._client = connect(
                self._address, timeout=seconds, set_as_default=False, asynchronous=True
            )
            await self._client

    async def enlist(self) -> None:
        """Have every worker take the order, now and as it joins. Raises if any fails to."""
        with _told_as("the scheduler or a worker has another grader version, or none"):
            async with asyncio.timeout(2 * _SILENT_SECONDS):  # it may wait for a silent worker
                await self._client.register_plugin(Grading(self._order), name=self._grading)

    async def survey(self) -> None:
        """Learn what has changed. Raises GradeError once the connection is of no more use."""
        try:
            members, self._stranded = await self._census()
        except GradeError:
            self._is_lost = True
            raise
        for gone in self._questions.keys() - members:
            self._questions.pop(gone).cancel()
        for member in members:
            asked = self._questions.get(member)
            if not asked or (asked.done() and not asked.result()):
                self._questions[member] = asyncio.create_task(self._ask(member))
        if self._questions:  # a worker that hangs must not hold up the news of the others
            await asyncio.wait(self._questions.values(), timeout=POLL_SECONDS)
        answered = {member: asked for member, asked in self._questions.items() if asked.done()}
        self._answers = {each: said for each in answered if (said := answered[each].result())}

    async def run(self, task: Task) -> bytes:
        """One try, which raises whatever has ended it."""
        shared = {name: self._hold(name, part) for name, part in task.shared.items()}
        resources = dict.fromkeys(resources_for(self._order, task.stamps), 1)
        arguments = self._grading, replace(task, shared={}), shared
        remote = self._client.submit(dask_worker.do, *arguments, resources=resources, pure=False)
        result: asyncio.Future[bytes] = asyncio.ensure_future(remote)
        try:
            while self.can_do(task) and remote.key not in self._stranded:
                await asyncio.wait([result], timeout=POLL_SECONDS)
                if result.done():
                    return result.result()
            raise ConnectionError(f"{'its worker' if self._is_open else 'the scheduler'} has gone")
        finally:
            result.cancel()
            remote.release()

    async def close(self) -> None:
        """It is prompt and silent, whatever has become of the cluster."""
        was_open, self._is_lost = self._is_open, True
        for asked in self._questions.values():
            asked.cancel()
        try:
            if was_open:
                with suppress(Exception):
                    async with asyncio.timeout(_PARTING_SECONDS):
                        await self._client.unregister_worker_plugin(self._grading)
        finally:
            if self._client:
                with suppress(Exception):
                    await self._client.close(timeout=_PARTING_SECONDS)
                # Or else it would try again when it is collected, on a loop that has ended.
                self._client.status = "closed"

    @property
    def _is_open(self) -> bool:
        return bool(self._client and self._client.status == "running" and not self._is_lost)

    async def _census(self) -> tuple[list[Member], list[str]]:
        with _told_as(f"the scheduler at {self._address} has gone"):
            if not self._is_open:
                raise ConnectionError("the connection is closed")
            async with asyncio.timeout(_SILENT_SECONDS):
                members, stranded = await self._client.run_on_scheduler(
                    dask_worker.census, self._grading
                )
        return members, stranded

    async def _ask(self, member: Member) -> Abilities | str | None:
        with suppress(Exception):  # it is asked again, for as long as the scheduler lists it
            asking = self._client.run(dask_worker.answer, self._grading, workers=[member.address])
            said: Abilities | str | None = (await asking)[member.address]
            return said
        return None

    def _hold(self, name: str, part: bytes) -> Any:
        """As a task's result, the cluster keeps a part and hands it to each worker once."""
        if name not in self._held or self._held[name].status in ("cancelled", "error"):
            self._held[name] = self._client.submit(bytes, part, pure=False)
        return self._held[name]


def in_brief(error: Exception) -> str:
    return " ".join(str(error).split())[:400] or type(error).__name__


@contextmanager
def _told_as(trouble: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise GradeError(f"{trouble}: {in_brief(error)}") from error
