# only the first line of the file is read
use strict;
use warnings;

open my $file, '<', 'C:\Scripts\Alice.txt' or die "cannot read Alice.txt: $!";
my $line = <$file>;
print join(" ", map { scalar reverse } split " ", $line), "\n";
