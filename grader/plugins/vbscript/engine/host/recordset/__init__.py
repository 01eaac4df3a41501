"""ADO's `Recordset` with no database behind it, which scripts use to sort and filter."""
