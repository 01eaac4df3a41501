"""What is taken for a mail address, and so is kept from the public."""

import pytest

from grader.addresses import hide_addresses, hide_parts_of_addresses, in_public
from grader.core.checking.differences import excerpt
from tests.reports.browsing import build_site

NO_ADDRESSES = """
    #.@..# ..@.#. @@.. a@b .@.x.y @array $x@y $row@cells event@20261225T120500Z.py ...@... S..@...
    event@20261225T120500Z-2.tar.gz #a.b@c.d# xxx@xxx #abc@..# ..@ab.cd 100@200 A@B.T S@mple @
"""


@pytest.mark.parametrize("text", NO_ADDRESSES.split())
def test_what_is_no_address_stays(text):
    message = f"expected '{text}', got {text}"
    assert in_public(hide_parts_of_addresses(message)) == message


@pytest.mark.parametrize(
    "address",
    ["a@b.co", "j.o+x@mail.example.org", "å@例え.テスト", "7@163.com", "a@10.0.0.1", "a%40b.org"],
)
def test_an_address_is_hidden(address):
    assert hide_addresses(f"by {address}.") == "by [address]."
    assert hide_parts_of_addresses(f"got '{address}'") == "got '[address]'"


@pytest.mark.parametrize("part", ["private@", "root@localhost", "@example.org", "j@example.o"])
def test_a_part_of_an_address_is_hidden(part):
    assert hide_parts_of_addresses(f"got '{part}'") == "got '[address]'"


@pytest.mark.parametrize("address", ["private@example.org", "jo@gmx.de", "12345678@qq.com"])
def test_an_address_is_hidden_wherever_an_excerpt_cuts_it(address):
    line = f"{'word ' * 8}{address}{' word' * 8}"
    for at in range(len(line)):
        assert "@" not in hide_parts_of_addresses(f"got '{excerpt(line, at)}'")


def test_the_site_quotes_a_maze(contest):
    contest.event("maze", cases=[{"name": "one", "input": "", "expect": "#.@..#"}])
    contest.entry("one", "maze.py", "print('#..@.#')")
    pages = build_site(contest).parent.rglob("*.html")
    assert any("got &#39;#..@.#&#39;" in page.read_text() for page in pages)
