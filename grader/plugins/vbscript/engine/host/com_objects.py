"""`CreateObject` and `GetObject`: the objects that are here, and the real ones that are not."""

from collections.abc import Callable

from ..errors import Code, ScriptError, Unsupported
from ..library.regexp import RegExp
from ..values.conversions import to_string
from ..values.objects import Object
from ..values.subtypes import Value
from .array_list import ArrayList
from .console import Console
from .dictionary import Dictionary
from .files.disk import Disk
from .files.file_system import FileSystemObject
from .recordset.recordset import Recordset
from .shell import Shell, new_environments

# The first parts of the names that Windows, .NET and Office register. Others fail on Windows too.
_OTHER_LIBRARIES = frozenset(
    """access activeds adodb adomd ador adox adsdsoobject adsystem adsysteminfo agent autoitx3
    capicom cdo cdonts certificateauthority comadmin dao excel faxcomex forms hnetcfg htmlfile imapi
    imapi2 infopath internetexplorer jro mapi mediaplayer microsoft mmc20 mscomdlg mscommlib msgraph
    msproject msscriptcontrol mssoap mswinsock msxml msxml2 msutil nametranslate onenote outlook
    owc owc10 owc11 pathname powerpoint publisher safrcfiledlg sapi schedule scriptcontrol scriptlet
    shell speech sqldmo useraccounts visio wbemscripting wia windowsinstaller winhttp
    winntsysteminfo wmplayer word wshcontroller wsman x509enrollment""".split()  # noqa: SIM905
)
# How the real names start that share a first part with our own objects. Any other is misspelt.
_OTHER_OBJECTS = tuple(
    """scripting.encoder scripting.signer wscript.network system.collections.hashtable
    system.collections.queue system.collections.sortedlist system.collections.stack
    system.collections.caseinsensitive system.diagnostics. system.globalization. system.io.
    system.net. system.object system.random system.security. system.text.""".split()  # noqa: SIM905
)


class ComObjects:
    """Makes an object from its COM name, such as `Scripting.Dictionary`."""

    def __init__(self, console: Console, disk: Disk) -> None:
        environments = new_environments()
        self._factories: dict[str, Callable[[], Object]] = {
            "scripting.dictionary": Dictionary,
            "scripting.filesystemobject": lambda: FileSystemObject(disk, console),
            "vbscript.regexp": RegExp,
            "wscript.shell": lambda: Shell(console, disk, environments),
            "system.collections.arraylist": ArrayList,
            "ador.recordset": Recordset,
            "adodb.recordset": Recordset,
        }

    def create_object(self, name: Value, server: Value = "") -> Object:
        spelling = to_string(name)
        key = spelling.lower().rstrip(".0123456789")  # less any version
        if key in self._factories:
            return self._factories[key]()
        library = spelling.lower().partition(".")[0]
        if key.startswith(_OTHER_OBJECTS) or library in _OTHER_LIBRARIES:
            raise Unsupported(f"the COM object {spelling}", Code.CANNOT_CREATE)
        raise ScriptError(Code.CANNOT_CREATE, spelling)

    def get_object(self, path: Value = "", name: Value = "") -> Object:
        wanted = to_string(name) or to_string(path)
        raise Unsupported(f"the COM object {wanted}", Code.CANNOT_CREATE)

    def load_picture(self, path: Value) -> Object:
        raise Unsupported("LoadPicture")
