# Reading input

diamond-and-list-util: |
  use strict;
  use warnings;
  use List::Util qw(max sum0);
  my @values = map { split } <>;
  print scalar(@values), " ", sum0(@values), " ", max(0, @values), "\n";

sysread-with-file-size: |
  sysread STDIN, my $text, -s STDIN || 0;
  my $sum = 0;
  $sum += $_ for split ' ', $text;
  print length($text), " $sum\n";

rewind-and-slurp: |
  my $lines = 0;
  $lines++ while <STDIN>;
  seek STDIN, 0, 0 or die "seek: $!";
  my $text = do { local $/; <STDIN> } // "";
  print "$lines ", $text =~ tr/-//, "\n";

data-section-no-stdin: |
  my %score = map { split } <DATA>;
  print "$_ $score{$_}\n" for sort { $score{$b} <=> $score{$a} } keys %score;
  __DATA__
  ada 31
  brook 47
  cyril 12

# Writing output

autoflush-to-dev-stdout: |
  open my $out, ">", "/dev/stdout" or die "open: $!";
  $out->autoflush(1);
  while (<STDIN>) {
      print {$out} join(" ", reverse split), "\n";
      warn "debug: line $.\n";
  }
  print {$out} "done\n";
  close $out or die "close: $!";

utf8-output: |
  use utf8;
  use open qw(:std :encoding(UTF-8));
  my @lines = <STDIN>;
  print uc("größe"), " → ", scalar(@lines), " ✓\n";

alarming-words-on-stderr: |
  eval { require Local::FastSum; 1 } or warn $@;
  eval { die "Out of memory!\n" };
  warn "recovered from: $@";
  my $sum = 0;
  $sum += $_ for map { split } <STDIN>;
  print "$sum\n";

# Recursion and numbers

deep-recursion: |
  use warnings;
  my $n = 100_000 + (<STDIN> // 0);
  sub triangle { my $k = shift; return $k ? $k + triangle($k - 1) : 0 }
  print triangle($n), "\n";

math-bigint: |
  use Math::BigInt;
  my $n = 0 + (<STDIN> // 0);
  print Math::BigInt->new($n + 2)->bpow(200), "\n";

seeded-rand-and-core-modules: |
  use Data::Dumper;
  use Digest::MD5 qw(md5_hex);
  use POSIX qw(floor strftime);
  my $text = join "", <STDIN>;
  srand length $text;
  $Data::Dumper::Sortkeys = 1;
  print Dumper({ md5 => md5_hex($text), roll => floor(rand 1000), day => strftime("%F", gmtime length $text) });

# Processes

fork-and-pipe: |
  pipe my $reader, my $writer or die "pipe: $!";
  my $pid = fork // die "fork: $!";
  if (!$pid) {
      my $sum = 0;
      $sum += $_ for map { split } <STDIN>;
      print {$writer} "$sum\n";
      exit 0;
  }
  close $writer;
  print scalar <$reader>;
  waitpid $pid, 0;
  print "status $?\n";

backticks-and-system: |
  $| = 1;
  my $lines = `wc -l`;
  print "lines $lines";
  system("seq", 3) == 0 or die "seq: $?";
  print `yes | head -n 2`;

piped-open-to-sort: |
  open my $sorter, "|-", "sort -n | tail -n 3" or die "sort: $!";
  print {$sorter} "$_\n" for 0, map { split } <STDIN>;
  close $sorter or die "sort: $?";

# Files

file-temp: |
  use File::Temp qw(tempdir tempfile);
  my ($fh, $name) = tempfile(DIR => tempdir(CLEANUP => 1), UNLINK => 1);
  print {$fh} <STDIN>;
  close $fh;
  print -s $name || 0, "\n";

anonymous-temporary-file: |
  open my $spill, "+>", undef or die "open: $!";
  print {$spill} reverse <STDIN>;
  seek $spill, 0, 0;
  print "last: ", scalar(<$spill>) // "nothing\n";

fixed-name-under-tmp: |
  my $path = "/tmp/scratch-pl-$$.txt";
  open my $fh, ">", $path or die "$path: $!";
  print {$fh} <STDIN>;
  close $fh;
  print -s $path || 0, "\n";
  unlink $path or die "$path: $!";

# Timers and ending early

alarm-inside-eval: |
  use Time::HiRes qw(alarm sleep);
  my @lines = <STDIN>;
  eval {
      local $SIG{ALRM} = sub { die "timeout\n" };
      alarm 0.05;
      sleep 2;
  };
  print scalar(@lines), " ", $@ || "finished\n";

end-block-closes-stdout: |
  my $seen = 0;
  END { print "stopped after $seen\n"; close STDOUT }
  while (<STDIN>) {
      exit 0 if /-/;
      $seen++;
  }
