"""A program in each language that doubles a number, and one that never ends."""

from grader.core.loading import Plugins
from tests.toolchains.test_all_languages import PROGRAMS

# Each is 2 only where ONLINE_JUDGE is 1 in the environment.
_FACTORS = {
    "python": "2 * int(__import__('os').environ['ONLINE_JUDGE'])",
    "perl": "2 * $ENV{ONLINE_JUDGE}",
    "powershell": "2 * $env:ONLINE_JUDGE",
    "vbscript": '2 * CreateObject("WScript.Shell").Environment("Process")("ONLINE_JUDGE")',
    "javascript": "2 * process.env.ONLINE_JUDGE",
    "bash": "$((2 * ONLINE_JUDGE))",
    "c": "2 * ONLINE_JUDGE",
    "cpp": "2 * ONLINE_JUDGE",
    "java": '2 * Integer.parseInt(System.getenv("ONLINE_JUDGE"))',
    "kotlin": '2 * System.getenv("ONLINE_JUDGE").toInt()',
    "csharp": '2 * int.Parse(System.Environment.GetEnvironmentVariable("ONLINE_JUDGE"))',
    "go": '2 * len(os.Getenv("ONLINE_JUDGE"))',
    "rust": '2 * std::env::var("ONLINE_JUDGE").unwrap().len() as i32',
    "haskell": '2 * read (unsafePerformIO (getEnv "ONLINE_JUDGE"))',
    "ruby": "2 * ENV['ONLINE_JUDGE'].to_i",
    "php": "2 * getenv('ONLINE_JUDGE')",
    "lua": '2 * math.tointeger(os.getenv("ONLINE_JUDGE") + 0)',
}
DOUBLES = {name: PROGRAMS[name].replace("FACTOR", factor) for name, factor in _FACTORS.items()}
DOUBLES["go"] = DOUBLES["go"].replace('import "fmt"', 'import ("fmt"; "os")')
DOUBLES["haskell"] = "import System.Environment\nimport System.IO.Unsafe\n" + DOUBLES["haskell"]

LOOPS = {
    "python": "while True: pass",
    "perl": "1 while 1",
    "powershell": "while ($true) {}",
    "vbscript": "Do\nLoop",
    "javascript": "for (;;);",
    "bash": "while :; do :; done",
    "c": "int main() { for (;;); }",
    "cpp": "int main() { for (volatile int i = 0; ; ) i = 1; }",
    "java": "class Loop { public static void main(String[] a) { for (;;); } }",
    "kotlin": "fun main() { while (true) {} }",
    "csharp": "class Loop { static void Main() { for (;;) {} } }",
    "go": "package main\nfunc main() { for {} }",
    "rust": "fn main() { loop {} }",
    "haskell": "main :: IO ()\nmain = print (until (< 0) (+ 1) (0 :: Integer))",
    "ruby": "loop {}",
    "php": "<?php for (;;);",
    "lua": "while true do end",
}


def file_name(language, event="double"):
    return event + Plugins().languages[language].extensions[0]
