"""`Rnd` and `Randomize`, with the generator that Windows has, so that a seed gives its numbers."""

import os
import struct

from ..values.conversions import to_double, to_single
from ..values.subtypes import MISSING, Single, Value

_STATES = 2**24
_FIRST_STATE, _MULTIPLIER, _INCREMENT = 0x50000, 0x43FD43FD, 0xC39EC3


class RandomNumbers:
    def __init__(self) -> None:
        self._state = _FIRST_STATE

    def rnd(self, number: Value = 1) -> Single:
        """Zero repeats the last number, and a negative one starts a sequence of its own."""
        given = to_single(number)
        if given < 0:
            (bits,) = struct.unpack("<I", struct.pack("<f", given))
            self._state = (bits + (bits >> 24)) % _STATES
        if given:
            self._state = (self._state * _MULTIPLIER + _INCREMENT) % _STATES
        return Single(self._state / _STATES)

    def randomize(self, seed: Value = MISSING) -> None:
        """The state keeps its lowest byte."""
        if seed is MISSING:
            mixed = int.from_bytes(os.urandom(2))
        else:
            _, _, low, high = struct.unpack("<4H", struct.pack("<d", to_double(seed)))
            mixed = low ^ high
        self._state = mixed << 8 | self._state & 0xFF
