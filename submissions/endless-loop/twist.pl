# Sample entry: the loop never gets past a tab, or a second space.
open my $file, "<", "Alice.txt" or die;
while (my $line = <$file>) {
    chomp $line;
    while (length $line) {
        print scalar(reverse $1), " " if $line =~ s/^(\S+) ?//;
    }
}
