"""The grader reads a PowerShell source outside any sandbox, so no source may keep it for long."""

import time

import pytest

from grader.plugins.powershell.language import PowerShell
from grader.plugins.powershell.line_ends import counts_on_crlf
from grader.plugins.powershell.missing_parts import ErrorRecords
from grader.plugins.powershell.splitting import with_splits_mended


def mended(source):
    return with_splits_mended(source, PowerShell().code_only(source))


LONG_SOURCES = {
    "splits-in-a-string": (mended, '"' + ".Split(" * 20_000 + '"'),
    "separator": (mended, f"$a.Split('{''.join(map(chr, range(0x10000, 0x30000)))}')"),
    "new-object": (ErrorRecords().host_lines, "New-Object " * 20_000),
    "line-ends": (counts_on_crlf, "".join(f'$a{n} = "`r`n"; -split $b\n' for n in range(20_000))),
}


@pytest.mark.parametrize(("read", "source"), LONG_SOURCES.values(), ids=LONG_SOURCES)
def test_a_long_source_is_read_in_good_time(read, source):
    start = time.process_time()
    read(source)
    assert time.process_time() - start < 4
