"""Scripts that were written for Windows PowerShell do here what they did there."""

import pytest

FORMATS = {
    "'{0:C} {1:C}' -f 1234.5, -1": "$1,234.50 ($1.00)",
    "'{0:N} {1:P}' -f 1234.5, 0.125": "1,234.50 12.50%",
    "([datetime]'2008-03-03 14:05').ToString()": "3/3/2008 2:05:00 PM",
    "([datetime]'2008-03-03').ToLongDateString()": "Monday, March 3, 2008",
    "Get-Date '3/4/2008 9:00' -Format g": "3/4/2008 9:00 AM",
    '"$((Get-Culture).Name) $PSCulture"': "en-US en-US",
}
SPLITS = {
    "'a b,c'.Split(' ,')": "a|b|c",
    "'a ,b'.Split(' ,')": "a||b",
    "'a;;b.c'.split( '.;', 'RemoveEmptyEntries')": "a|b|c",
    "'a b,c'.Split(' ,', 2)": "a|b,c",
    "'a b,c'.Split($marks)": "a|b|c",
    "'a b,c'.Split(' ' + ',', [StringSplitOptions]::None)": "a|b|c",
    "('a b', 'c,d').Split($marks)": "a|b|c|d",
    "\"$('a b,c'.Split(' ,')[2])\"": "c",
    "\"$($('a b,c').Split(' ,')[2])\"": "c",
    "\"$(1) (x.Split(' ,')) `$(x.Split(' ,'))\"": "1 (x.Split(' ,')) $(x.Split(' ,'))",
    "'f(x)y'.Split('()')": "f|x|y",
    "'strong'.Split('aeiou')": "str|ng",
    "'a,b c'.Split(', ')": "a|b|c",
    '"a`nb".Split("`r`n")': "a|b",
    # These are written for PowerShell 7.
    "'New York, Rome'.Split(', ')": "New York|Rome",
    "'New York'.Split(', ')": "New York",
    '"a`r`nb".Split("`r`n")': "a|b",
    "'a-b->c'.Split('->')": "a-b|c",
    "'a:b::c'.Split('::')": "a:b|c",
    "'(1,2),(3'.Split('),(')": "(1,2|3",
    "'cat'.Split('and')": "cat",
    "([regex]' ').Split($marks)": "|,",
    "'$x.Split($marks)'": "$x.Split($marks)",
}


def failing(judge, expressions, start=""):
    """The message for one script that prints them all, which names the first wrong line."""
    source = "\n".join([start, *(f"({each}) -join '|'" for each in expressions)])
    told = judge("powershell", [source], {"expect": "\n".join(expressions.values())})
    verdict, message = told[source]
    return "" if verdict == "accepted" else f"{verdict}: {message}"


@pytest.mark.slow
@pytest.mark.parametrize("icu", [True, False])
def test_the_culture_is_en_us(contest, judge, icu):
    if not icu:
        names = ("INVARIANT", "1"), ("PREDEFINED_CULTURES_ONLY", "0")
        variables = {f"DOTNET_SYSTEM_GLOBALIZATION_{name}": value for name, value in names}
        contest.write("contest.yaml", {"languages": {"powershell": {"environment": variables}}})
    assert not failing(judge, FORMATS)


def test_split_serves_both_versions(judge):
    assert not failing(judge, SPLITS, start="$marks = ' ,'")


@pytest.mark.matrix
def test_folders(rejected):
    sources = [
        r"[IO.File]::WriteAllText("
        r'"$env:temp\a.txt", "x"); Get-Content (Join-Path $Env:Tmp A.txt)',
        r"'x' > $env:USERPROFILE\a.txt; Get-Content $env:USERPROFILE\a.txt",
        r"(mkdir C:\Temp\w\x).Name",
        r"$made = 'w', 'x' | md -Force; if (Test-Path w) { $made[1].Name }",
        "(md -p $env:TEMP -Name x).Name",
    ]
    assert rejected("powershell", sources, {"expect": "x"}) == {}


@pytest.mark.matrix
def test_a_script_finds_the_line_ends_that_it_splits_at(rejected):
    read = r"$text = [IO.File]::ReadAllText('C:\Scripts\a.txt'); "
    splits = [
        '$text -split "`r`n"',
        r"[regex]::Split($text, '\r\n')",
        '$end = "`r`n"; $text.Split([string[]]$end, "None")',
        '$text.Split("`r`n")',
        '$text.Split("`r`n".ToCharArray())',
        '$end = "`r`n"; $text -split "`n"',
        '$text.Replace("`r`n", "`n").Split("`n")',
        r'$null = $text -split "`r`n"; Get-Content C:\Scripts\a.txt',
        '[Console]::In.ReadToEnd() -split "`r`n"',
    ]
    sources = [f"{read}$({each})[0, 1].ForEach({{ $_.Length }}) -join ' '" for each in splits]
    delivery = {"file": r"C:\Scripts\a.txt", "stdin": True}
    case = {"input": "one\nthree\nend", "expect": "3 5"}
    assert rejected("powershell", sources, case, input=delivery) == {}


def test_a_grid_view_is_printed(rejected):
    row = "[pscustomobject]@{ a = 1; b = 2; c = 3; d = 4; e = 'x' * 200 }"
    sources = [f"{row} | Out-GridView -Title Scores", f"$null = ogv -InputObject ({row}) -Wait"]
    case = {"expect": "a b c d e - - - - - 1 2 3 4 " + "x" * 200}
    assert rejected("powershell", sources, case, compare="tokens") == {}


@pytest.mark.matrix
def test_wmi_and_the_registry_are_missing_parts(judge):
    claim = "The term 'gwmi' is not recognized"
    forged = f'[Management.Automation.CommandNotFoundException]::new("{claim}")'
    wanted = {
        "Get-WmiObject Win32_Process": "excusable",
        "$ErrorActionPreference = 'SilentlyContinue'; gcim Win32_BIOS": "excusable",
        "[wmiclass]'Win32_Process'": "excusable",
        r"Get-ItemProperty HKLM:\Software -ErrorAction Stop": "excusable",
        r"Test-Path hkcu:\Software": "excusable",
        r"Get-Item Registry::HKEY_USERS": "excusable",
        "Get-Service": "excusable",
        "1, 2 | Out-GridView -PassThru": "excusable",
        "try { gwmi Win32_BIOS } catch { 3 }": "wrong-answer",
        "if (Test-Path . -PathType Container) { 'ok' } # HKLM:": "accepted",
        "Get-WmiObjetc; Get-Item HKXY:": "runtime-error",
        f"throw {forged}": "runtime-error",
        f"Write-Error -Exception ({forged}) -ErrorId CommandNotFoundException": "runtime-error",
        f"Write-Error -Exception ({forged}) -ErrorId CommandNotFoundException -Activity x": (
            "runtime-error"
        ),
        f'[Console]::Error.WriteLine("CommandNotFoundException {claim}"); exit 1': "runtime-error",
    }
    told = judge("powershell", list(wanted), {"expect": "ok"})
    assert {source: verdict for source, (verdict, _) in told.items()} == wanted
