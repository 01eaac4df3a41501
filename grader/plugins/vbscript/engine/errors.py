"""The errors that a script can meet, with the numbers and texts that Windows gives them."""

from enum import IntEnum

RUNTIME_SOURCE = "Microsoft VBScript runtime error"
COMPILATION_SOURCE = "Microsoft VBScript compilation error"


class Code(IntEnum):
    """The errors that the engine itself raises while a script runs."""

    description: str

    def __new__(cls, number: int, description: str) -> Code:
        code = int.__new__(cls, number)
        code._value_, code.description = number, description
        return code

    INVALID_ARGUMENT = 5, "Invalid procedure call or argument"
    OVERFLOW = 6, "Overflow"
    OUT_OF_MEMORY = 7, "Out of memory"
    SUBSCRIPT = 9, "Subscript out of range"
    FIXED_ARRAY = 10, "This array is fixed or temporarily locked"
    DIVISION_BY_ZERO = 11, "Division by zero"
    TYPE_MISMATCH = 13, "Type mismatch"
    OUT_OF_STRING_SPACE = 14, "Out of string space"
    OUT_OF_STACK = 28, "Out of stack space"
    BAD_FILE_NAME = 52, "Bad file name or number"
    FILE_NOT_FOUND = 53, "File not found"
    BAD_FILE_MODE = 54, "Bad file mode"
    FILE_EXISTS = 58, "File already exists"
    DISK_FULL = 61, "Disk full"
    PAST_END_OF_FILE = 62, "Input past end of file"
    NO_DEVICE = 68, "Device unavailable"
    PERMISSION_DENIED = 70, "Permission denied"
    PATH_NOT_FOUND = 76, "Path not found"
    OBJECT_NOT_SET = 91, "Object variable not set"
    LOOP_NOT_INITIALIZED = 92, "For loop not initialized"
    INVALID_NULL = 94, "Invalid use of Null"
    OBJECT_REQUIRED = 424, "Object required"
    CANNOT_CREATE = 429, "ActiveX component can't create object"
    NO_SUCH_MEMBER = 438, "Object doesn't support this property or method"
    NO_SUCH_ACTION = 445, "Object doesn't support this action"
    NOT_OPTIONAL = 449, "Argument not optional"
    ARGUMENT_COUNT = 450, "Wrong number of arguments or invalid property assignment"
    NOT_A_COLLECTION = 451, "Object not a collection"
    DUPLICATE_KEY = 457, "This key is already associated with an element of this collection"
    UNDEFINED_VARIABLE = 500, "Variable is undefined"
    ILLEGAL_ASSIGNMENT = 501, "Illegal assignment"
    UNQUALIFIED_REFERENCE = 505, "Invalid or unqualified reference"
    UNDEFINED_CLASS = 506, "Class not defined"
    PATTERN_SYNTAX = 5017, "Syntax error in regular expression"
    PATTERN_QUANTIFIER = 5018, "Unexpected quantifier"
    PATTERN_BRACKET = 5019, "Expected ']' in regular expression"
    PATTERN_PARENTHESIS = 5020, "Expected ')' in regular expression"
    PATTERN_RANGE = 5021, "Invalid range in character set"
    ELEMENT_NOT_FOUND = 32811, "Element not found"


# A script can raise any of these by its number.
DESCRIPTIONS: dict[int, str] = {
    **{code: code.description for code in Code},
    17: "Can't perform requested operation",
    35: "Sub or Function not defined",
    48: "Error in loading DLL",
    51: "Internal error",
    55: "File already open",
    57: "Device I/O error",
    67: "Too many files",
    71: "Disk not ready",
    74: "Can't rename with different drive",
    75: "Path/File access error",
    322: "Can't create necessary temporary file",
    430: "Class doesn't support Automation",
    432: "File name or class name not found during Automation operation",
    440: "Automation error",
    446: "Object doesn't support named arguments",
    447: "Object doesn't support current locale setting",
    448: "Named argument not found",
    453: "Specified DLL function not found",
    455: "Code resource lock error",
    458: "Variable uses an Automation type not supported in VBScript",
    462: "The remote server machine does not exist or is unavailable",
    481: "Invalid picture",
    502: "Object not safe for scripting",
    503: "Object not safe for initializing",
    504: "Object not safe for creating",
    507: "An exception occurred",
}
UNKNOWN = "Unknown runtime error"

_SYNTAX_NUMBERS = {
    "Syntax error": 1002,
    "Expected '('": 1005,
    "Expected ')'": 1006,
    "Expected ']'": 1007,
    "Expected identifier": 1010,
    "Expected '='": 1011,
    "Expected 'If'": 1012,
    "Expected 'To'": 1013,
    "Expected 'End'": 1014,
    "Expected 'Function'": 1015,
    "Expected 'Sub'": 1016,
    "Expected 'Then'": 1017,
    "Expected 'Wend'": 1018,
    "Expected 'Loop'": 1019,
    "Expected 'Next'": 1020,
    "Expected 'Case'": 1021,
    "Expected 'Select'": 1022,
    "Expected expression": 1023,
    "Expected statement": 1024,
    "Expected end of statement": 1025,
    "Expected integer constant": 1026,
    "Expected 'With'": 1029,
    "Identifier too long": 1030,
    "Invalid number": 1031,
    "Invalid character": 1032,
    "Unterminated string constant": 1033,
    "'loop' without 'do'": 1038,
    "Invalid 'exit' statement": 1039,
    "Name redefined": 1041,
    "Cannot use parentheses when calling a Sub": 1044,
    "Expected literal constant": 1045,
    "Expected 'In'": 1046,
    "Expected 'Class'": 1047,
    "Must be defined inside a Class": 1048,
    "Expected 'Property'": 1050,
    "Number of arguments must be consistent across properties specification": 1051,
    "Cannot have multiple default property/method in a Class": 1052,
    "Class initialize or terminate do not have arguments": 1053,
    "Property set or let must have at least one argument": 1054,
    "Unexpected 'Next'": 1055,
    "'Default' specification must also specify 'Public'": 1057,
    "'Default' specification can only be on Property Get": 1058,
}


class ScriptError(Exception):
    """What `On Error` can catch. `subject` and `advice` are shown only if nothing does."""

    advice = ""

    def __init__(
        self, number: int, subject: str = "", *, description: str = "", source: str = RUNTIME_SOURCE
    ) -> None:
        self.number, self.subject, self.source = int(number), subject, source
        self.description = description or DESCRIPTIONS.get(number, UNKNOWN)

    def __str__(self) -> str:
        text = f"{self.description}: '{self.subject}'" if self.subject else self.description
        return f"{text}; {self.advice}" if self.advice else text


class CompileError(ScriptError):
    """The text is not VBScript."""

    def __init__(self, description: str, line: int, subject: str = "") -> None:
        number = _SYNTAX_NUMBERS.get(description, _SYNTAX_NUMBERS["Syntax error"])
        super().__init__(number, subject, description=description, source=COMPILATION_SOURCE)
        self.line = line


class Unsupported(ScriptError):
    """The script asks for something that Windows may have, and that this engine does not."""

    def __init__(self, what: str, number: int = Code.NO_SUCH_ACTION) -> None:
        super().__init__(number)
        self.what = what


class Quit(BaseException):
    """Ends the script with a status. `On Error` cannot catch it."""

    def __init__(self, status: int) -> None:
        self.status = status


CATCHABLE = (ScriptError, RecursionError, MemoryError)


def as_script_error(error: BaseException) -> ScriptError:
    """One of `CATCHABLE`, as the script sees it."""
    if isinstance(error, ScriptError):
        return error
    return ScriptError(Code.OUT_OF_MEMORY if isinstance(error, MemoryError) else Code.OUT_OF_STACK)
