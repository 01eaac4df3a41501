"""Compares documents in the way that a release promises: keys may be added, and that is all."""


class Any:
    """Stands for every value of these types."""

    def __init__(self, *types):
        self.types = types


TEXT, WHOLE, NUMBER = Any(str), Any(int), Any(int, float)


def assert_holds(found, wanted, where="the document"):
    """Types count, so that `true` is not 1 and 1.0 is not a rank."""
    said = f"{where} is {found!r}"
    if isinstance(wanted, Any):
        assert type(found) in wanted.types, said
        return
    assert type(found) is type(wanted), f"{said}, not {wanted!r}"
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            assert key in found, f"{where} lacks {key!r}"
            assert_holds(found[key], value, f"{where}[{key!r}]")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), f"{said}, not {len(wanted)} items"
        for index, pair in enumerate(zip(found, wanted, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert found == wanted, f"{said}, not {wanted!r}"


def by(key, items):
    indexed = {item[key]: item for item in items}
    assert len(indexed) == len(items)
    return indexed


def told(result):
    """The verdict and the message of a result's first case."""
    return result["cases"][0]["verdict"], result["cases"][0]["message"]
