use strict;
use warnings;
use List::Util qw(shuffle);

$| = 1;
my @letters = qw(B I N G O);
my @calls = map { $letters[($_ - 1) / 15] . $_ } 1 .. 75;
my ($task, $size, $free) = split " ", <STDIN>;

if ($task eq "draws") {
    print join(" ", shuffle @calls), "\n" for 1 .. $size;
} elsif ($task eq "cards") {
    for my $card (1 .. $size) {
        my @cells = map { (shuffle 15 * $_ + 1 .. 15 * $_ + 15)[0 .. 4] } 0 .. 4;
        $cells[$_] = "FS" for (shuffle 0 .. 24)[0 .. $free - 1];
        print "Card $card\nB | I | N | G | O\n------------------\n";
        print join(" | ", @cells[$_, $_ + 5, $_ + 10, $_ + 15, $_ + 20]), "\n" for 0 .. 4;
    }
} else {
    my @cells = map { split " ", scalar <STDIN> } 1 .. 5;
    my @shapes = ([0, 6], [4, 4], map { ([$_, 5], [5 * $_, 1]) } 0 .. 4);
    my @lines = map { my ($at, $step) = @$_; [map { $cells[$at + $step * $_] } 0 .. 4] } @shapes;
    my %marked = (FS => 1);
    while (my $call = <STDIN>) {
        chomp($call = uc $call);
        my $number = substr $call, 1;
        if (!grep { $_ eq $call } @calls) { print "INVALID\n"; next }
        if ($marked{$number}++)           { print "REPEAT\n";  next }
        my ($won) = grep { 5 == grep { $marked{$_} } @$_ } @lines;
        if ($won) { print join(" ", "BINGO", reverse @$won), "\n"; last }
        print((grep { $_ eq $number } @cells) ? "HIT\n" : "MISS\n");
    }
}
