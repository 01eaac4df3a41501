"""One name for a country, however a contestant wrote it."""

import unicodedata
from functools import cached_property

# Everyday names that ISO 3166 does not list.
_EVERYDAY = {
    **{"uk": "GB", "great britain": "GB", "britain": "GB", "america": "US", "russia": "RU"},
    **{"korea": "KR", "holland": "NL", "turkey": "TR", "uae": "AE", "ivory coast": "CI"},
    **{"brasil": "BR", "deutschland": "DE", "espana": "ES", "italia": "IT", "sverige": "SE"},
    **{"macedonia": "MK", "palestine": "PS", "vatican": "VA", "brunei": "BN", "burma": "MM"},
}


class Countries:
    def known(self, text: str) -> str | None:
        """The country's usual English name. Only exact matches count: a guess could merge two."""
        return self._names.get(fold(text))

    @cached_property
    def _names(self) -> dict[str, str]:
        import pycountry  # it takes 20 ms, and most reports name no country

        names = {}
        for country in pycountry.countries:
            usual = getattr(country, "common_name", country.name)
            official = getattr(country, "official_name", usual)
            for spelling in (usual, country.name, official, country.alpha_2, country.alpha_3):
                names[fold(spelling)] = usual
        return names | {name: names[code.lower()] for name, code in _EVERYDAY.items()}


def fold(name: str) -> str:
    """A name without its case, accents, full stops, spare spaces or leading "the"."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace(".", ""))
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(plain.split()).removeprefix("the ")
