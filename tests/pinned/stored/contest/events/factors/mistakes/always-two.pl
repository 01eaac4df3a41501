# not every number is even
open F, "Number.txt";
print "2 ", int <F> / 2;
