# Perl's fork server; grader/core/sandbox/forking.py has the protocol.
# Perl loads this when it has opened the script and has read none of it. So each child comes back
# from here, and goes on as a new Perl would. This loads no module that the script does not.
shift @INC;
delete $INC{"GradeForks.pm"};
my ($number, $modules) = delete @ENV{qw(GRADE_CHANNEL GRADE_MODULES)};
require $_ for split " ", $modules;
open my $channel, "+<&=", $number or exit;

my ($script, $identity) = (undef, join " ", (stat $0)[0, 1]);
for my $candidate (3 .. 63) {
    local $^F = 63;    # only such a file keeps its number when it is opened again
    next if $candidate == $number or not open my $file, "<&=", $candidate;
    $script = $file, last if $identity eq join " ", (stat $file)[0, 1];
}
$script or exit;
syswrite $channel, "ready";

my $microseconds = 0;
while (1) {
    sysread $channel, my $request, 4096 or exit;
    my ($wait4, @arguments) = split /\0/, $request, -1;
    {
        local $^F = 63;
        open $script, "<", $0 or exit;    # it was empty when Perl opened it
    }
    # Forks share the seed of hashes. Going through one moves on what shuffles their keys, so a
    # script that forgets to sort them is not lucky in all cases at once.
    for (0 .. $microseconds % 16) { my %shuffled = (key => 1); () = keys %shuffled }
    defined(my $case = fork) or exit;
    if (!$case) {
        setpgrp;
        close $channel;
        @ARGV = @arguments;
        $^T = time;
        last;
    }
    my ($status, $usage) = ("\0" x 4, "\0" x 144);
    syscall(0 + $wait4, 0 + $case, $status, 0, $usage) == $case or exit;
    syscall(0 + $wait4, -1, 0, 1, 0) == -1 or exit;
    my ($user, $user_micro, $system, $system_micro, $peak) = unpack "q5", $usage;
    $microseconds = 1_000_000 * ($user + $system) + $user_micro + $system_micro;
    syswrite $channel, unpack("i", $status) . " $microseconds $peak";
}
$! = 0;
1;
