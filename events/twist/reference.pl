use strict;
use warnings;

open my $file, '<', 'C:\Scripts\Alice.txt' or die "cannot read Alice.txt: $!";
while (my $line = <$file>) {
    print $line =~ s/(\S+)/scalar reverse $1/ger;
}
