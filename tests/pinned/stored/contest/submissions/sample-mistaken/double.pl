print 2 * abs <STDIN>;
