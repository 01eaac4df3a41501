"""Output is what a person at a Windows console would see."""

CASE = {"input": "1\n2", "expect": "1 2"}


def test_ways_to_read_and_print(rejected):
    sources = [
        "Write-Host 1 -NoNewline -ForegroundColor Red; Write-Host ' 2'",
        "Read-Host 'First'; Read-Host -Prompt 'Second'",
        "$input | ForEach-Object { $_ }",
        "process { $_ }",
        "[Console]::In.ReadToEnd()",
        "[pscustomobject]@{ a = 1; b = 2 } | Format-Table -HideTableHeaders",
        "cls; Write-Warning careful; Write-Progress working; 2, 1 | sort",
        "Get-Item nowhere; 1; 2",
        "1; 2; Read-Host 'Press Enter to close'",
        "if ($MyInvocation.InvocationName -ne '.') { 1; 2 }",
        "param([Parameter(ValueFromPipeline)]$last) 1; $last",
        '"0`t1 2".Split(" `t")[1, 2]',
    ]
    assert rejected("powershell", sources, CASE, compare="tokens") == {}


def test_a_tables_header_has_no_colour(rejected):
    source = "[pscustomobject]@{ Score = 107 }"
    assert rejected("powershell", [source], {"expect": "Score ----- 107"}, compare="tokens") == {}


def test_failures_that_could_pass_in_silence(judge):
    wanted = {
        "Get-Item nowhere": "runtime-error",
        "1; 2; throw 'late'": "runtime-error",
        "1; 2; exit 3": "runtime-error",
        "1; 2; }": "compile-error",
        "New-Object -ComObject Scripting.FileSystemObject": "unavailable",
        "param([Parameter(Mandatory)]$n) $n; 2": "unavailable",
        "New-Object -com Scripting.FileSystemObject": "unavailable",
    }
    told = judge("powershell", list(wanted), CASE, compare="tokens")
    assert {source: verdict for source, (verdict, _) in told.items()} == wanted
