"""Works out a contestant's name, country and group from all of their mail."""

from collections.abc import Sequence

from grader.plugins.mail.letters import Letter


class GivenProfile:
    """What one contestant's mails say of them.

    `replaced` has the value that a key had before a later mail changed it.
    """

    def __init__(self, letters: Sequence[Letter]) -> None:
        self.values: dict[str, str] = {}
        self.replaced: dict[str, str] = {}
        self._sources: dict[str, Letter] = {}
        sound = any(not letter.doubt for letter in letters)
        signed = False
        for letter in sorted(letters, key=Letter.order):
            # A lone first line is no nickname in a mere message, or after a mail with a From name.
            lone = letter.profile.keys() == {"name"} and "name" in letter.guessed
            message = sound and bool(letter.doubt)
            if not (lone and (message or signed)):
                self._add(letter)
            signed = signed or bool(letter.display_name and not message)
        if with_name := [letter for letter in letters if letter.display_name]:
            self.values.setdefault("name", max(with_name, key=Letter.rank).display_name)

    def _add(self, letter: Letter) -> None:
        """Add a later mail. A guess only fills a gap, since "Oops" has the shape of a nickname."""
        for key, value in letter.profile.items():
            if source := self._sources.get(key):
                if key in letter.guessed or letter.standing() < source.standing():
                    continue
                if value != self.values[key]:
                    self.replaced[key] = self.values[key]
            self.values[key], self._sources[key] = value, letter
