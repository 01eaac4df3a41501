# Sets the en-US culture as Windows has it. ICU's differs in places, and may be missing.
# So each format is the invariant one, with these changes.
[cultureinfo]::CurrentCulture = [cultureinfo]::new('en-US')
[cultureinfo]::CurrentUICulture = [cultureinfo]::CurrentCulture
[cultureinfo]::CurrentCulture.NumberFormat = [Globalization.NumberFormatInfo] @{
    CurrencySymbol = '$'
    PercentPositivePattern = 1
    PercentNegativePattern = 1
}
[cultureinfo]::CurrentCulture.DateTimeFormat = [Globalization.DateTimeFormatInfo] @{
    ShortDatePattern = 'M/d/yyyy'
    LongDatePattern = 'dddd, MMMM d, yyyy'
    ShortTimePattern = 'h:mm tt'
    LongTimePattern = 'h:mm:ss tt'
    MonthDayPattern = 'MMMM d'
    YearMonthPattern = 'MMMM yyyy'
}
