"""One case: what a program is given, and what it must print or write."""

import copy
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from grader.model.blob import Blob, as_blob
from grader.model.names import FilesByName, is_folder_name


class Environment(Struct, frozen=True):
    """What a program finds beside its input. `now` is where its clock starts."""

    args: tuple[str, ...] = ()
    files: Mapping[str, Blob] = {}
    now: datetime | None = None

    def __bool__(self) -> bool:
        return bool(self.args or self.files or self.now)


_EMPTY = Environment()


class Example(Struct, frozen=True):
    """What readers are shown of a public case, where its own data is not for them."""

    given: Blob
    answer: Blob | None = None
    is_dialogue: bool = False  # `given` then has both sides of it

    def with_blobs(self, moved: Callable[[Blob], Blob]) -> Example:
        return Example(moved(self.given), self.answer and moved(self.answer), self.is_dialogue)


@dataclass(frozen=True, init=False)
class Case:
    """One input, with its answer unless the event's plugin judges. `group` may be empty.

    Plugins read `input`, `expect` and `files`, which read the data each time that they are asked
    for. A generated case has the `seed` that it was drawn from. If it is `open_ended`, the files
    that a reference writes are yet to join its `answer_files`.
    """

    name: str
    data: Blob
    answer: Blob | None
    group: str
    hidden: bool
    environment: Environment = field(hash=False)
    answer_files: Mapping[str, Blob] = field(hash=False)
    open_ended: bool
    validator_args: tuple[str, ...]
    example: Example | None = field(compare=False)
    seed: str = field(compare=False, repr=False)

    def __init__(
        self,
        name: str,
        input: str | Blob,
        expect: str | Blob | None = None,
        group: str = "",
        hidden: bool = False,
        seed: str = "",
        *,
        environment: Environment = _EMPTY,
        answer_files: Mapping[str, Blob] | None = None,
        open_ended: bool = False,
        validator_args: tuple[str, ...] = (),
        example: Example | None = None,
    ) -> None:
        answer = None if expect is None else as_blob(expect)
        vars(self).update(
            name=name, data=as_blob(input), answer=answer, group=group, hidden=hidden, seed=seed
        )
        vars(self).update(
            environment=environment, answer_files=answer_files or {}, open_ended=open_ended
        )
        vars(self).update(validator_args=validator_args, example=example)

    @property
    def input(self) -> str:
        return self.data.text()

    @property
    def expect(self) -> str | None:
        return None if self.answer is None else self.answer.text()

    @property
    def args(self) -> tuple[str, ...]:
        return self.environment.args

    @property
    def now(self) -> datetime | None:
        return self.environment.now

    @property
    def files(self) -> Mapping[str, bytes]:
        given = self.environment.files
        return FilesByName({name: given[name].read() for name in given if not is_folder_name(name)})

    @property
    def input_size(self) -> int:
        """The bytes of all that a program is given, with one more for each file and argument."""
        files = sum(data.size + 1 for data in self.environment.files.values())
        return self.data.size + files + sum(len(each) + 1 for each in self.args)

    @property
    def answer_size(self) -> int:
        files = sum(data.size for data in self.answer_files.values())
        return files + (self.answer.size if self.answer else 0)

    @property
    def input_digest(self) -> str:
        """Equal for cases that give a program the same."""
        if not self.environment:
            return self.data.digest
        now = self.now and (self.now.isoformat(), str(self.now.tzinfo))
        described = ascii((self.data.digest, self.args, _digests(self.environment.files), now))
        return hashlib.sha256(described.encode()).hexdigest()

    @property
    def content(self) -> str:
        """Equal for cases that differ only in their names and places."""
        answers = self.answer and self.answer.digest, _digests(self.answer_files), self.open_ended
        return ascii((self.input_digest, answers, self.validator_args))

    @cached_property
    def digest(self) -> bytes:
        """Changes with anything that a program or a judge could see of the case."""
        seen = self.name, self.content, self.group, self.hidden, bool(self.example)
        described = ascii((*seen, self.seed))  # a judge may use what the generator noted
        return hashlib.blake2b(described.encode(), digest_size=16).digest()

    def answered(self, answer: Blob | None, files: Mapping[str, Blob]) -> Case:
        """With a reference's output and files, unless the case has answers of its own."""
        if self.answer or self.answer_files:
            return self
        if files and answer and not answer.size:  # so that an entry may say what it has done
            answer = None
        return self.changed(answer=answer, answer_files=files, open_ended=False)

    def with_blobs(self, moved: Callable[[Blob], Blob]) -> Case:
        """The same case, with each of its blobs moved elsewhere."""
        files = {name: moved(data) for name, data in self.environment.files.items()}
        answer = self.answer and moved(self.answer)
        return Case(
            *(self.name, moved(self.data), answer, self.group, self.hidden, self.seed),
            environment=Environment(self.args, files, self.now) if files else self.environment,
            answer_files={name: moved(data) for name, data in self.answer_files.items()},
            open_ended=self.open_ended,
            validator_args=self.validator_args,
            example=self.example and self.example.with_blobs(moved),
        )

    def changed(self, **fields: object) -> Case:
        other = copy.copy(self)
        vars(other).pop("digest", None)
        vars(other).update(fields)
        return other

    def as_shown(self) -> Case:
        """With its example in place of its data, if it has one."""
        if self.example is None:
            return self
        given, answer = self.example.given, self.example.answer
        return Case(
            self.name, given, answer, self.group, environment=self.environment, example=self.example
        )


def _digests(files: Mapping[str, Blob]) -> list[tuple[str, str]]:
    return sorted((name, data.digest) for name, data in files.items())
