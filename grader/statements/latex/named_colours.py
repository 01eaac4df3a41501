"""The colours that xcolor knows by name: its own, those of dvips, and those of SVG."""

_OWN = """
    red=ff0000 green=00ff00 blue=0000ff cyan=00ffff magenta=ff00ff yellow=ffff00 black=000000
    darkgray=404040 gray=808080 lightgray=bfbfbf white=ffffff brown=bf8040 lime=bfff00 olive=808000
    orange=ff8000 pink=ffbfbf purple=bf0040 teal=008080 violet=800080
"""
_DVIPS = """
    GreenYellow=d9ff4f Yellow=ffff00 Goldenrod=ffe629 Dandelion=ffb529 Apricot=ffad7a Peach=ff804d
    Melon=ff8a80 YellowOrange=ff9400 Orange=ff6321 BurntOrange=ff7d00 Bittersweet=c20300
    RedOrange=ff3b21 Mahogany=a60000 Maroon=ad0000 BrickRed=b80000 Red=ff0000 OrangeRed=ff0080
    RubineRed=ff00de WildStrawberry=ff0a9c Salmon=ff789e CarnationPink=ff5eff Magenta=ff00ff
    VioletRed=ff30ff Rhodamine=ff2eff Mulberry=a314fa RedViolet=9600a8 Fuchsia=7303eb
    Lavender=ff85ff Thistle=e069ff Orchid=ad5cff DarkOrchid=9933cc Purple=8c24ff Plum=8000ff
    Violet=361fff RoyalPurple=4019ff BlueViolet=190df5 Periwinkle=6e73ff CadetBlue=616ec4
    CornflowerBlue=59deff MidnightBlue=007091 NavyBlue=0f75ff RoyalBlue=0080ff Blue=0000ff
    Cerulean=0fe3ff Cyan=00ffff ProcessBlue=0affff SkyBlue=61ffe0 Turquoise=26ffcc TealBlue=1ffaa3
    Aquamarine=2effb2 BlueGreen=26ffab Emerald=00ff80 JungleGreen=03ff7a SeaGreen=4fff80
    Green=00ff00 ForestGreen=00e000 PineGreen=00bf29 LimeGreen=80ff00 YellowGreen=8fff42
    SpringGreen=bdff3d OliveGreen=009900 RawSienna=8c0000 Sepia=4d0000 Brown=660000 Tan=db9470
    Gray=808080 Black=000000 White=ffffff
"""
_DIGITS = dict(each.split("=") for each in (_OWN + _DVIPS).split())


def named(name: str) -> bytes:
    """Its red, green and blue. It is a ValueError if the name is not known."""
    if name in _DIGITS:
        return bytes.fromhex(_DIGITS[name])
    from PIL.ImageColor import getrgb

    return bytes(getrgb(name)[:3])
