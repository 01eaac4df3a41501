# Sample entry: right unless the tenth frame has a strike or a spare.
use strict;
my @arrFrames = (2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0);

my @pins;
push @pins, $_ eq "X" ? 10 : $_ eq "/" ? 10 - $pins[-1] : $_ for @arrFrames;

my $score = 0;
for my $i (0 .. $#pins) {
    $score += $pins[$i];
    $score += $pins[$i + 1] if $arrFrames[$i] =~ m{[X/]};
    $score += $pins[$i + 2] if $arrFrames[$i] eq "X";
}
print "$score\n";
