# a bonus ball in the tenth frame is counted twice, as a bonus and as a ball of its own
use strict;
use warnings;

my @marks = <STDIN> =~ m{[\dX/]}g;
my @pins;
push @pins, $_ eq "X" ? 10 : $_ eq "/" ? 10 - $pins[-1] : $_ for @marks;

my %bonus = ("X" => 2, "/" => 1);
my $score = 0;
for my $ball (0 .. $#marks) {
    my $last = $ball + ($bonus{ $marks[$ball] } // 0);
    $score += $pins[$_] // 0 for $ball .. $last;
}
print "$score\n";
