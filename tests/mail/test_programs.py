"""Every program in this repository comes through a mail unchanged, whatever stands around it."""

import pytest

from grader.core.loading import Plugins
from tests.honest import corpus
from tests.kit import ROOT
from tests.mail.post import mail

EXTENSIONS = Plugins().extensions
PATTERNS = (
    *("tests/events/entries/*", "tests/feedback/entries/**/*"),
    *("submissions/*/*", "events/*/reference.*", "events/*/mistakes/*"),
)
SURROUNDINGS = {
    "nothing": ("", ""),
    "a profile": ("Sample One\nUSA\n", "Thanks\nSample\n"),
    "a fence": ("Here it is:\n\n```\n", "```\n\nThanks\n"),
    "a letter": (
        "[Ekstern afsender: klik ikke på links]\n\nHej,\n\nher er mit bidrag (version 2).\n\n",
        "\nMvh\nSample One\n+45 12 34 56 78 | example.org\n\nGet Outlook<https://example.org/a=b>\n",
    ),
}


def programs():
    for key, (extension, _) in corpus.BARE.items():
        for program in corpus.programs(key):
            yield program.name, EXTENSIONS[extension].name, program.source
    for path in sorted(path for pattern in PATTERNS for path in ROOT.glob(pattern)):
        if language := EXTENSIONS.get(path.suffix):
            source = language.decode_source(path.read_bytes()).strip("\n") + "\n"
            yield path.name, language.name, source


@pytest.mark.parametrize(("above", "below"), SURROUNDINGS.values(), ids=SURROUNDINGS)
def test_by_shape_alone(read_unchecked, above, below):
    changed, count = [], 0
    for name, language, source in programs():
        has_data = "__DATA__" in source or (language == "ruby" and "__END__" in source)
        if below and has_data:  # all that follows it is the program's data
            continue
        letter = read_unchecked(mail(above + source + below, subject=f"Re: {language}: double"))
        count += 1
        if letter.source != source or letter.doubt:
            changed.append((name, letter.notes, letter.doubt))
    assert changed == []
    assert count > 250
