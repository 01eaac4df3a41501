# Ruby's fork server; grader/core/sandbox/forking.py has the protocol.
# Ruby loads this just before it parses the script. So each child comes back from here, and goes on
# as a new Ruby would.
channel = IO.for_fd(Integer(ENV.delete("GRADE_CHANNEL")))
verbose, $VERBOSE = $VERBOSE, nil # or `syscall` would warn
script = ObjectSpace.each_object(File).find { |file| !file.closed? && file.path == $0 }
GC.start
channel.syswrite("ready")

loop do
  wait4, *args = channel.sysread(4096).split("\0", -1)
  unless (child = fork)
    script&.reopen($0) # it was blank when Ruby opened it
    Process.setpgid(0, 0)
    channel.close
    $VERBOSE = verbose
    ARGV.replace(args.map { |arg| arg.force_encoding(Encoding.default_external).freeze })
    break
  end
  status, usage = "?".b * 4, "?".b * 144 # `syscall` takes no text with a NUL
  syscall(wait4.to_i, child, status, 0, usage)
  begin
    syscall(wait4.to_i, -1, 0, Process::WNOHANG, 0)
    exit!
  rescue Errno::ECHILD
    user, user_micro, system, system_micro, peak = usage.unpack("q5")
    microseconds = 1_000_000 * (user + system) + user_micro + system_micro
    channel.syswrite("#{status.unpack1("i")} #{microseconds} #{peak}")
  end
end
