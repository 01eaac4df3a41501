"""Works out a contestant's name, country and group from all of their mail."""

from collections.abc import Sequence

from grader.plugins.mail.letters import Letter


def given_profile(letters: Sequence[Letter]) -> dict[str, str]:
    """What the bodies say. A guess only fills a gap, since "Oops" has the shape of a nickname."""
    sources: dict[str, Letter] = {}
    ordered = sorted(letters, key=Letter.order)
    first = next((each for each in ordered if not each.doubt), None)
    for letter in ordered:
        is_lone = tuple(letter.profile) == letter.guessed == ("name",)
        if is_lone and letter is not first:
            continue
        for key in letter.profile:
            source = sources.setdefault(key, letter)
            if key not in letter.guessed and letter.standing() >= source.standing():
                sources[key] = letter
    return {key: letter.profile[key] for key, letter in sources.items()}
