"""The constants that every script has."""

from ..values.date_text import WEEKDAYS
from ..values.subtypes import Long, Value, whole


def _counted(names: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {name: first + place * step for place, name in enumerate(names.split())}


_NUMBERS = {
    **_counted("Empty Null Integer Long Single Double Currency Date String Object Error"),
    **_counted("Boolean Variant DataObject Decimal", first=11),
    **{"Byte": 17, "Array": 8192, "ObjectError": -0x7FFC0000},
    **_counted("UseDefault True False", first=-2),
    **_counted("BinaryCompare TextCompare DatabaseCompare"),
    **_counted(" ".join(("UseSystemDayOfWeek", *WEEKDAYS))),
    **_counted("UseSystem FirstJan1 FirstFourDays FirstFullWeek"),
    **_counted("GeneralDate LongDate ShortDate LongTime ShortTime"),
    **_counted("OKOnly OKCancel AbortRetryIgnore YesNoCancel YesNo RetryCancel"),
    **_counted("OK Cancel Abort Retry Ignore Yes No", first=1),
    **_counted("Critical Question Exclamation Information", first=16, step=16),
    **_counted("DefaultButton1 DefaultButton2 DefaultButton3 DefaultButton4", step=256),
    **{"ApplicationModal": 0, "SystemModal": 0x1000, "MsgBoxSetForeground": 0x10000},
    **{"MsgBoxRight": 0x80000, "MsgBoxRtlReading": 0x100000},
}
_COLOURS = {
    **{"Black": 0, "Red": 0xFF, "Green": 0xFF00, "Yellow": 0xFFFF, "Blue": 0xFF0000},
    **{"Magenta": 0xFF00FF, "Cyan": 0xFFFF00, "White": 0xFFFFFF},
}
_STRINGS = {
    **{"Cr": "\r", "Lf": "\n", "CrLf": "\r\n", "NewLine": "\r\n", "Tab": "\t"},
    **{"FormFeed": "\f", "VerticalTab": "\v", "NullChar": "\0", "NullString": ""},
}

CONSTANTS: dict[str, Value] = {
    **{f"vb{name.lower()}": whole(number) for name, number in _NUMBERS.items()},
    **{f"vb{name.lower()}": Long(number) for name, number in _COLOURS.items()},
    **{f"vb{name.lower()}": text for name, text in _STRINGS.items()},
    "vbmsgboxhelpbutton": Long(0x4000),
}
