print 2 * <STDIN>;
