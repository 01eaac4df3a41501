# Sample entry: reads only the first line.
open my $file, "<", "C:\\Scripts\\Alice.txt" or die "no Alice.txt: $!";
print join(" ", map { scalar reverse } split " ", <$file>), "\n";
