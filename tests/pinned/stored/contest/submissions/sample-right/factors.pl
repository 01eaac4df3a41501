open F, "C:\\Scripts\\Number.txt";
$n = <F>;
($f) = grep { $n % $_ == 0 } 2 .. $n;
print $n / $f, " $f\n";
