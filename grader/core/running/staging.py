"""Puts one case's input, arguments, files and clock around a program's command."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.values import Setup, Unsuited
from grader.core.languages.windows_paths import Layout
from grader.core.running.clock import Clock
from grader.core.running.conversation import encode_input
from grader.core.running.executables import is_static
from grader.core.sandbox.box import Box
from grader.core.sandbox.values import Command, NameClash, Run
from grader.model import Artifact, Blob, Case, MemoryBlob, Program
from grader.model.names import FilesByName, is_drive, is_folder_name, name_key, path_parts
from grader.text import plain_text


class Stage:
    """Stages the cases of one program. It keeps the last layout, which most of them share."""

    def __init__(
        self, language: Language, program: Program, setup: Setup, box: Box, artifact: Artifact
    ) -> None:
        self._box, self._work = box, box.space.work
        product = artifact.files.get(language.product)
        self._is_static = product is not None and is_static(product)
        translated = box.translates_paths and not self._is_static
        self._needs_links = not (translated or language.knows_windows_paths)
        self._language, self._delivery = copy.copy(language), setup.delivery
        self._language.text_line_end = language.line_end_for(setup.text)
        self._text = setup.text
        self._own_name = {}
        # A string that is just its own name, by which it may read itself
        if re.search(rf"""["'/\\]{re.escape(program.main)}["'](?!["'])""", program.source):
            self._own_name = {program.main: setup.script}
        self._last: tuple[object, Layout] | None = None
        self._clocks: dict[tuple[datetime, str], Clock] = {}

    def stdin(self, case: Case) -> Iterator[bytes]:
        """The input with a line end after its last line. An empty one has no line to end."""
        last = b"\n"
        for last in self._encoded(case.data).chunks() if self._delivery.stdin else ():
            yield last
        if not (last.endswith(b"\n") or self._delivery.exact):
            yield encode_input(self._language, "\n")

    def setup(self, setup: Setup, case: Case) -> Setup:
        drives = self._layout(case).drives
        if not (case.environment or drives):
            return setup
        given, own_clock = case.environment.files, bool(case.now)
        return replace(setup, args=case.args, drives=drives, given=given, own_clock=own_clock)

    def without_copies(self, own: Mapping[str, Blob], case: Case) -> Mapping[str, Blob]:
        """A program's other files, less its author's copies of what the case gives or expects."""
        if not own:
            return own
        layout = self._layout(case)
        given = set(layout.places.values())
        links = [name for name, target in layout.links.items() if target in given]
        taken = set(map(name_key, (*given, *links, *case.answer_files)))
        return {name: data for name, data in own.items() if name_key(name) not in taken}

    def command(self, command: Command, case: Case) -> Command:
        """Raises Unavailable if this machine cannot set the case's clock."""
        layout = self._layout(case)
        if not (case.environment or layout.folders or layout.places or self._own_name):
            return command
        files: dict[str, str | bytes | Blob] = {}
        guarded = []
        changeable = FilesByName(case.answer_files)
        for name, data in self._given(case).items():
            files[layout.places[name]] = data
            # While a reference answers, a file that it changes becomes part of the answer.
            if name not in changeable and not (case.open_ended and name != self._delivery.file):
                guarded.append(layout.places[name])
        if self._delivery.writable:
            guarded = []
        elif clash := sorted({*files, *layout.folders} & command.files.keys()):
            raise NameClash(clash[0])
        taken = {*files, *command.files, *layout.folders}
        links = {**self._own_name, **layout.links, **command.links}
        temporary = {}
        if layout.temporary:  # with the dot, a name joined on by a backslash is still within it
            temporary = dict.fromkeys(("TEMP", "TMP"), f"{self._work}/{layout.temporary}/.")
        command = replace(
            command,
            argv=(*command.argv, *case.args),
            env={**temporary, **command.env},
            files={**command.files, **files},
            folders=(*layout.folders, *command.folders),
            links={name: target for name, target in links.items() if name not in taken},
            given=tuple(files),
            guarded=tuple(guarded),
        )
        return self._with_clock(command, case.now) if case.now else command

    def written(self, case: Case, run: Run) -> Mapping[str, bytes]:
        """The files that a run made or changed, by the names that its case would give them."""
        layout = self._layout(case)
        files = {layout.name_of(path): data for path, data in run.written.items()}
        spelt = {name_key(name): name for name in (*case.environment.files, *case.answer_files)}
        given, wanted = self._given(case), FilesByName(case.answer_files)
        # The answer may be that a given file stays as it is.
        kept = {
            name: data.read()
            for name, data in given.items()
            if name in wanted and layout.places[name] in run.untouched
        }
        return FilesByName(kept | {spelt.get(name_key(n), n): files[n] for n in files})

    def disturbed(self, case: Case, run: Run) -> str:
        """The name of the given file that a run should not have changed, if there is one."""
        places = self._layout(case).places
        return next((name for name in places if places[name] == run.disturbed), "")

    def _given(self, case: Case) -> dict[str, Blob]:
        files = case.environment.files
        given = {name: self._as_text(files[name]) for name in files if not is_folder_name(name)}
        if self._delivery.file and self._delivery.file not in FilesByName(files):
            given[self._delivery.file] = self._encoded(case.data)
        return given

    def _layout(self, case: Case) -> Layout:
        key = tuple(case.environment.files), tuple(case.answer_files), case.args
        if self._last is None or self._last[0] != key:
            self._last = key, self._new_layout(case)
        return self._last[1]

    def _new_layout(self, case: Case) -> Layout:
        names = list(case.environment.files)
        plain = [name for name in names if _is_in_a_top_folder(name)]
        if file := self._delivery.file:
            known = {name_key(name): name for name in names}
            plain.insert(0, known.setdefault(name_key(file), file))
            names = list(known.values())
        text = "\n".join([self._text, *case.args])
        layout = Layout(names, case.answer_files, text)
        for name in plain:
            layout.link_plain_name(name)
        if self._needs_links:
            layout.link_spellings()
        return layout

    def _with_clock(self, command: Command, now: datetime) -> Command:
        if self._is_static:
            raise Unsuited("the case sets the clock, which cannot be done for a static program")
        key = now, str(now.tzinfo)
        if key not in self._clocks:
            self._clocks[key] = Clock(now)
        clock = self._clocks[key]
        # Ours comes first, to take calls from the other. Building it must not use the case's time.
        libraries = tuple(filter(None, (self._box.library("monotonic_sleep"), clock.library)))
        # The first process to load the library sets a variable, which makes Bash lose all others.
        argv, variables = ("env", *command.argv), {**command.env, **clock.variables()}
        return replace(command, argv=argv, env=variables, libraries=libraries)

    def _encoded(self, data: Blob) -> Blob:
        if self._delivery.exact or self._language.reads_plain_text:
            return data
        return MemoryBlob(encode_input(self._language, data.text()))

    def _as_text(self, data: Blob) -> Blob:
        """A text file as the language's platform would have it. Any other file stays as it is."""
        if not (self._delivery.exact or self._language.reads_plain_text):
            with suppress(ValueError, Unsuited):
                text = plain_text(data.read().decode("utf-8-sig"))
                return MemoryBlob(encode_input(self._language, text))
        return data


def _is_in_a_top_folder(name: str) -> bool:
    parts = path_parts(name)
    return len(parts) == 3 and is_drive(parts[0]) and not is_folder_name(name)
