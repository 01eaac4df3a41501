# Sample entry: fair draws, but the free space is always in the middle, and it cannot play.
use strict;
use List::Util "shuffle";

my ($task, $count, $free) = split " ", <STDIN>;
exit if $task eq "play";
for (1 .. $count) {
    if ($task eq "draws") {
        print join(" ", map { substr("BINGO", ($_ - 1) / 15, 1) . $_ } shuffle 1 .. 75), "\n";
        next;
    }
    my @columns = map { [shuffle 15 * $_ + 1 .. 15 * $_ + 15] } 0 .. 4;
    $columns[2][2 + $_] = "FS" for 0 .. $free - 1;
    for my $row (0 .. 4) { print join(" ", map { $_->[$row] } @columns), "\n" }
}
