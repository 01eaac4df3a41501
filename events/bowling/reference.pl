use strict;
use warnings;

# The judge puts each case's game in place of this one.
my @arrFrames = (2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0);

my @pins;
for my $mark (@arrFrames) {
    push @pins, $mark eq "X" ? 10 : $mark eq "/" ? 10 - $pins[-1] : $mark;
}

my $score = 0;
for (1 .. 10) {
    my $two = $pins[0] + $pins[1];
    $score += $two >= 10 ? $two + $pins[2] : $two;
    splice @pins, 0, $pins[0] == 10 ? 1 : 2;
}
print "$score\n";
