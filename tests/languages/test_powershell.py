"""Output is what a person at a Windows console would see."""

import pytest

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


@pytest.mark.slow
def test_a_tables_header_has_no_colour(rejected):
    source = "[pscustomobject]@{ Score = 107 }"
    assert rejected("powershell", [source], {"expect": "Score ----- 107"}, compare="tokens") == {}


@pytest.mark.slow
def test_the_hosts_records_are_no_part_of_a_message(judge):
    source = "try { New-Object -com X } catch { [Console]::Error.Write('no luck'); exit 1 }"
    assert judge("powershell", [source], CASE) == {source: ("runtime-error", "no luck")}


@pytest.mark.matrix
def test_failures_that_could_pass_in_silence(judge):
    wanted = {
        "Get-Item nowhere": "runtime-error",
        "1; 2; throw 'late'": "runtime-error",
        "1; 2; exit 3": "runtime-error",
        "1; 2; }": "compile-error",
        "New-Object -ComObject Scripting.FileSystemObject": "excusable",
        "param([Parameter(Mandatory)]$n) $n; 2": "excusable",
        "New-Object -com Scripting.FileSystemObject": "excusable",
        "$ErrorActionPreference = 'Stop'; New-Object -com X": "excusable",
        "Set-StrictMode -Version 3; try { New-Object -com X } catch { throw }": "excusable",
        "try { New-Object -com X } catch { 3 }": "wrong-answer",
        "New-Object -com X; 1; 2": "accepted",
        "Get-Content entry.ps1 -Encoding Byte; exit 3": "excusable",
        "$host.UI.PromptForChoice('a', 'b', @('c'), 0)": "excusable",
        "Get-Credential": "excusable",
        "[Console]::ReadKey()": "excusable",
        "$host.UI.RawUI.ReadKey('NoEcho,IncludeKeyDown')": "excusable",
    }
    told = judge("powershell", list(wanted), CASE, compare="tokens")
    assert {source: verdict for source, (verdict, _) in told.items()} == wanted
