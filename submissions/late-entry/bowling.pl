# Sample entry: right, and it came a minute before the deadline.
my @pins;
push @pins, /X/ ? 10 : m{/} ? 10 - $pins[-1] : $_ for split /,/, <STDIN>;

my $score = 0;
for (1 .. 10) {
    $score += $pins[0] + $pins[1] + ($pins[0] + $pins[1] >= 10 ? $pins[2] : 0);
    splice @pins, 0, $pins[0] == 10 ? 1 : 2;
}
print $score;
