"""Makes images that differ, and finds them again in a page."""

import base64
import io
import re
import zipfile
from random import Random

from PIL import Image

from grader.plugins.site.paths import event_page
from tests.kit import Contest
from tests.reports.browsing import build_site

FOLDER = "events/double"


def noise(seed, side=8, kind="png"):
    saved = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)).save(saved, kind)
    return saved.getvalue()


def illustrate(contest, statement, files):
    for name, data in {"statement.md": statement, **files}.items():
        contest.write(f"{FOLDER}/{name}", data)


def images_in(page):
    return [base64.b64decode(each) for each in re.findall(r'<img src="[^,]*,([^"]*)"', page)]


def site_page(contest):
    return (build_site(contest).parent / event_page("double")).read_text()


def unpacked(contest):
    contest.grade("pack", "pack.zip")
    with zipfile.ZipFile(contest.root / "pack.zip") as pack:
        pack.extractall(folder := contest.root.with_name(f"{contest.root.name}-pack"))
    return Contest(folder)
