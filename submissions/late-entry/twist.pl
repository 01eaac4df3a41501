# Sample entry: right, but it came a minute after the deadline.
open my $file, "<", 'C:\Scripts\Alice.txt' or die;
print s/(\S+)/reverse $1/ger while <$file>;
