# Sample entry: a closing bracket is missing.
open my $file, "<", "Alice.txt" or die;
print join(" ", map { scalar reverse } map { split } <$file>;
