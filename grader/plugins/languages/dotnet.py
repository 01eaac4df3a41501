"""How .NET is to run in a sandbox, under C# and PowerShell alike."""

NO_TELEMETRY = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "DOTNET_CLI_TELEMETRY_OPTOUT": "1"}
DOTNET_ENVIRONMENT = {
    "DOTNET_EnableDiagnostics": "0",  # it opens a Unix socket
    "DOTNET_EnableWriteXorExecute": "0",  # it maps a huge file, which would pass the disk limit
    "DOTNET_GCgen0size": "1000000",  # hexadecimal; the default follows the CPU's cache size
    "DOTNET_gcConcurrent": "0",
    "DOTNET_TieredPGO": "0",
}
