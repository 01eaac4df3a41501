"""A running server keeps its own copy of a statement's images."""

from tests.kit import wait_until
from tests.server.kit import at, people
from tests.statements.kit import FOLDER, illustrate, images_in, noise


def test_a_server_shows_the_image_that_counts_and_never_half_of_one(serve, doubling):
    old, new = noise(1, side=50), noise(2, side=50)
    illustrate(doubling, "![a](a.png)", {"a.png": old})
    entrant, chair = people(serve(start=at(hours=-1)))

    def shown():
        return images_in(entrant.get("/events/double").text)

    doubling.write(f"{FOLDER}/a.png", old[:4000])
    assert "may be half copied" in chair.waiting()
    assert shown() == [old]
    doubling.write(f"{FOLDER}/a.png", new)
    wait_until(lambda: shown() == [new])
    doubling.write(f"{FOLDER}/a.png", old[:4000])
    wait_until(lambda: "a.png is left out: it is damaged" in entrant.get("/events/double").text)
    assert shown() == []
