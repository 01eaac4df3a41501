# Reading input

input-until-eoferror: |
  total = lines = 0
  while True:
      try:
          total += sum(map(int, input().split()))
      except EOFError:
          break
      lines += 1
  print(lines, total)

readline-as-input: |
  import sys
  input = sys.stdin.readline
  n = int(input() or 0)
  pairs = sorted(tuple(map(int, input().split())) for _ in range(n))
  print(n, *(a + b for a, b in pairs), sep="\n")

os-read-fstat-size: |
  import io, os
  input = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline
  n = int(input() or 0)
  print(n, sum(a * b for a, b in (map(int, input().split()) for _ in range(n))))

mmap-stdin: |
  import mmap, os
  values = []
  if os.fstat(0).st_size:
      with mmap.mmap(0, 0, access=mmap.ACCESS_READ) as data:
          for line in iter(data.readline, b""):
              values += map(int, line.split())
  print(len(values), max(values, default=0))

open-zero: |
  n, *rest = [*map(int, open(0).read().split())] or [0]
  print(n, sum(rest[::2]), sum(rest[1::2]))

rewind-stdin: |
  import sys
  count = sum(1 for _ in sys.stdin)
  sys.stdin.seek(0)
  print(count, sum(int(line.split()[0]) * (count - i) for i, line in enumerate(sys.stdin)))

lseek-and-pread-tail: |
  import os
  size = os.lseek(0, 0, os.SEEK_END)
  print(size, os.pread(0, 32, max(0, size - 32)).decode().split()[-2:])

dev-stdin-to-dev-stdout: |
  with open("/dev/stdin") as source, open("/dev/stdout", "w") as out:
      for line in source:
          print(sum(map(int, line.split())), file=out)
      print("done", file=out)

local-file-or-fileinput: |
  import fileinput, os, sys
  if os.path.exists("input.txt"):
      sys.stdin = open("input.txt")
  widths = [len(line) for line in fileinput.input()]
  print(len(widths), max(widths, default=0))

never-reads-stdin: |
  sieve = bytearray([1]) * 1_000_000
  for i in range(2, 1000):
      if sieve[i]:
          sieve[i * i::i] = bytes(len(range(i * i, len(sieve), i)))
  print(sieve.count(1) - 2)

# Writing output

os-write-megabytes: |
  import os, sys
  values = list(map(int, sys.stdin.buffer.read().split()))
  data = memoryview(b"".join(b"%d %d %d\n" % (v, v * v, v ** 3) for v in values) + b"end\n")
  while data:
      data = data[os.write(1, data):]

buffer-flushed-atexit: |
  import atexit, io, sys
  sys.stdout = buffer = io.StringIO()
  atexit.register(lambda: sys.__stdout__.write(buffer.getvalue()))
  print("differences")
  for line in sys.stdin:
      row = list(map(int, line.split()))
      print(row[0] - row[-1])

debugging-on-stderr: |
  import logging, sys
  logging.basicConfig(level=logging.DEBUG)
  total = 0
  for i, line in enumerate(sys.stdin):
      total += int(line.split()[0])
      sys.stderr.write(f"[debug] step={i} line={line!r} total={total}\n")
  logging.debug("finished with %d", total)
  print(total, flush=True)

locale-and-non-ascii: |
  import locale, sys, unicodedata
  locale.setlocale(locale.LC_ALL, "")
  n = len(sys.stdin.read().split())
  print(f"Größe → {n} ✓ 答案 🎉", unicodedata.name("é"), locale.format_string("%.2f", n / 3))

# Recursion and memory

setrecursionlimit-deep-dfs: |
  import sys
  sys.setrecursionlimit(10 ** 6)
  values = list(map(int, sys.stdin.read().split())) or [1]
  def walk(i):
      return 0 if i == 200_000 else max(0, walk(i + 1) + values[i % len(values)])
  print(walk(0))

threading-stack-size-lru-cache: |
  import sys, threading
  from functools import lru_cache
  def main():
      values = list(map(int, sys.stdin.read().split()))[:450]
      @lru_cache(maxsize=None)
      def best(i):
          return 0 if i >= len(values) else max(best(i + 1), values[i] + best(i + 2))
      print(best(0))
  sys.setrecursionlimit(1 << 20)
  threading.stack_size(256 << 20)
  threading.Thread(target=main).start()

threading-stack-size-deep-dfs: |
  import sys, threading
  def main():
      n = 100_000 + len(sys.stdin.readlines())
      def depth(v):
          return 1 if v == n else 1 + depth(v + 1)
      print(depth(1))
  sys.setrecursionlimit(10 ** 8)
  threading.stack_size(512 << 20)
  thread = threading.Thread(target=main)
  thread.start()
  thread.join()

lru-cache-on-main-thread: |
  import sys
  from functools import lru_cache
  sys.setrecursionlimit(10 ** 6)
  @lru_cache(None)
  def ways(n):
      return 1 if n < 2 else (ways(n - 1) + ways(n - 2)) % 998244353
  print(ways(400 + int(sys.stdin.readline() or 0) % 499))

setrlimit-stack-unlimited: |
  import resource, sys
  resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
  sys.setrecursionlimit(10 ** 6)
  def triangle(n):
      return n and n + triangle(n - 1)
  print(triangle(50_000 + int(sys.stdin.readline() or 0)))

anonymous-mmap-barely-touched: |
  import mmap, sys
  seen = mmap.mmap(-1, 1 << 30)
  distinct = 0
  for word in sys.stdin.read().split()[:500]:
      slot = int(word) * 1009 % len(seen)
      distinct += not seen[slot]
      seen[slot] = 1
  print(distinct)

# Threads

thread-pool-executor: |
  import sys
  from concurrent.futures import ThreadPoolExecutor
  values = list(map(int, sys.stdin.read().split()))
  with ThreadPoolExecutor(32) as pool:
      print(*pool.map(sum, (values[i::64] for i in range(64))))

daemon-thread-with-queue: |
  import queue, sys, threading
  jobs, sums = queue.Queue(), []
  lines = sys.stdin.readlines()
  def work():
      for _ in range(101):
          sums.append(sum(int(w) for line in jobs.get() for w in line.split()))
          jobs.task_done()
  threading.Thread(target=work, daemon=True).start()
  for i in range(100):
      jobs.put(lines[i::100])
  jobs.join()
  print(max(sums), sum(sums))

asyncio-gather: |
  import asyncio, sys
  async def part(values):
      await asyncio.sleep(0.01)
      return sum(values)
  async def main():
      values = list(map(int, sys.stdin.read().split()))
      print(await asyncio.gather(*(part(values[i::4]) for i in range(4))))
  asyncio.run(main())

# Processes

fork-and-pipe: |
  import os, sys
  values = list(map(int, sys.stdin.read().split()))
  r, w = os.pipe()
  pid = os.fork()
  if pid == 0:
      os.write(w, b"%d" % sum(values[1::2]))
      os._exit(0)
  os.close(w)
  print(sum(values[::2]), int(os.read(r, 64)), os.waitpid(pid, 0)[1])

subprocess-sort-and-os-system: |
  import os, subprocess
  done = subprocess.run(["sort", "-n"], capture_output=True, text=True, check=True)
  print([line.split()[0] for line in done.stdout.splitlines()[:5]], flush=True)
  print(os.system("echo from the shell"), os.popen("expr 6 + 7").read().strip())

subprocess-timeout: |
  import subprocess, sys
  try:
      subprocess.run(["sleep", "2"], timeout=0.1)
  except subprocess.TimeoutExpired:
      print("gave up", len(sys.stdin.read()))

big-parent-starts-many-children: |
  import subprocess, sys
  table = bytearray(b"\1") * (140 << 20)
  passed = sum(subprocess.call(["/bin/true"]) == 0 for _ in range(200))
  print(passed, sum(table[:len(sys.stdin.read())]), len(table))

multiprocessing-pool: |
  import sys
  from multiprocessing import Pool
  def squares(values):
      return sum(v * v for v in values)
  if __name__ == "__main__":
      values = list(map(int, sys.stdin.read().split()))
      with Pool(2) as pool:
          print(pool.map(squares, [values[i::4] for i in range(4)]))

multiprocessing-manager: |
  import sys
  from multiprocessing import Manager, Process
  def work(shared, key, values):
      shared[key] = sum(values)
  if __name__ == "__main__":
      values = list(map(int, sys.stdin.read().split()))
      with Manager() as manager:
          shared = manager.dict()
          child = Process(target=work, args=(shared, "sum", values))
          child.start()
          child.join()
          print(shared.items())

multiprocessing-queue: |
  import sys
  from multiprocessing import Process, Queue
  def work(results, values):
      results.put(max(values, default=0))
  if __name__ == "__main__":
      values = list(map(int, sys.stdin.read().split()))
      results = Queue()
      children = [Process(target=work, args=(results, values[i::2])) for i in range(2)]
      for child in children:
          child.start()
      print(sorted(results.get(timeout=10) for _ in children))
      for child in children:
          child.join()

multiprocessing-pipe: |
  import sys
  from multiprocessing import Pipe, Process
  def work(end):
      end.send(sorted(end.recv())[:5])
  if __name__ == "__main__":
      ours, theirs = Pipe()
      child = Process(target=work, args=(theirs,))
      child.start()
      theirs.close()
      ours.send(list(map(int, sys.stdin.read().split())))
      print(ours.recv())
      child.join()

process-pool-executor: |
  import sys
  from concurrent.futures import ProcessPoolExecutor
  if __name__ == "__main__":
      values = list(map(int, sys.stdin.read().split()))
      with ProcessPoolExecutor(2) as pool:
          print(*pool.map(sum, [values[i::3] for i in range(3)]))

# Files

tempfile-kinds: |
  import os, sys, tempfile
  data = sys.stdin.buffer.read()
  with tempfile.TemporaryFile() as nameless, tempfile.TemporaryDirectory() as folder:
      nameless.write(data * 10)
      with tempfile.NamedTemporaryFile(dir=folder) as named:
          named.write(data)
          named.flush()
          print(nameless.tell(), os.path.getsize(named.name))

fixed-name-under-tmp: |
  import os, sys
  path = f"/tmp/scratch-py-{os.getpid()}.txt"
  with open(path, "w") as f:
      f.write(sys.stdin.read())
  with open(path) as f:
      print(len(f.read().split()))
  os.remove(path)

working-directory-fsync-and-copy: |
  import os, pathlib, shutil, sys
  os.makedirs("cache/parts")
  with open("draft.txt", "w") as f:
      f.write(sys.stdin.read())
      f.flush()
      os.fsync(f.fileno())
  os.replace("draft.txt", "cache/data.txt")
  shutil.copy("cache/data.txt", "cache/parts/copy.txt")
  print(sorted((str(p), p.stat().st_size) for p in pathlib.Path("cache").rglob("*.txt")))
  shutil.rmtree("cache")

sqlite-file: |
  import sqlite3, sys
  rows = [tuple(map(int, line.split())) for line in sys.stdin.readlines()[1:]]
  db = sqlite3.connect("pairs.db")
  with db:
      db.execute("create table pair (a integer, b integer)")
      db.executemany("insert into pair values (?, ?)", rows)
      db.execute("create index by_a on pair (a)")
  print(db.execute("select count(*), min(a), sum(b) from pair").fetchone())
  db.close()

# Ending early

builtin-exit-in-a-loop: |
  import sys
  for i, line in enumerate(sys.stdin):
      if "-" in line:
          print("first negative on line", i)
          exit()
  print("none")
  quit(0)

flush-then-os-exit: |
  import os, sys
  print(len(set(sys.stdin.read().split())))
  sys.stdout.flush()
  os._exit(0)

close-stdout-then-carry-on: |
  import os, sys
  print("first:", sys.stdin.readline().strip())
  sys.stdout.close()
  os.close(1)
  print("unread:", len(sys.stdin.read()), file=sys.stderr)

caught-errors-on-stderr: |
  import sys, traceback
  try:
      from fast_local_debug import dump
  except ImportError:
      traceback.print_exc()
  def descend(n):
      return n and 1 + descend(n - 1)
  n = int(sys.stdin.readline() or 0)
  try:
      print(descend(n))
  except RecursionError as error:
      print("RecursionError:", error, file=sys.stderr)
      print(n)
  print("MemoryError avoided: the table would run out of memory", file=sys.stderr)

# Clocks, signals and randomness

setitimer-interrupts-search: |
  import signal, sys, time
  def expire(*_):
      raise TimeoutError
  best = max(map(int, sys.stdin.read().split()), default=0)
  signal.signal(signal.SIGALRM, expire)
  try:
      signal.setitimer(signal.ITIMER_REAL, 0.05)
      time.sleep(2)
      print("not interrupted")
  except TimeoutError:
      print("best so far", best)

clock-bounded-loop: |
  import datetime, resource, sys, time
  values = list(map(int, sys.stdin.read().split()))
  start = time.perf_counter()
  for _ in range(10 ** 7):
      if time.perf_counter() - start > 0.05:
          break
  print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
  print(datetime.date(2000, 1, 1) + datetime.timedelta(len(values)), time.time() > 1e9)

seeded-random-and-salted-keys: |
  import os, random, sys
  values = list(map(int, sys.stdin.read().split()))
  salt = int.from_bytes(os.urandom(4), "little")
  print(len({v ^ salt for v in values}))
  random.seed(len(values))
  print([values[int(random.random() * len(values))] for _ in values[:5]], random.getrandbits(32))

# Standard modules

big-integers-and-fractions: |
  import decimal, fractions, math, sys
  sys.set_int_max_str_digits(0)
  n = int(sys.stdin.readline() or 0)
  print(math.factorial(2000 + n % 1999))
  decimal.getcontext().prec = 80
  print(decimal.Decimal(n + 2).sqrt(), sum(fractions.Fraction(1, k + n) for k in range(1, 20)))

heapq-bisect-collections: |
  import bisect, heapq, itertools, sys
  from array import array
  from collections import Counter, deque
  values = array("q", map(int, sys.stdin.read().split()))
  print(heapq.nsmallest(3, values), bisect.bisect(sorted(values), 0))
  print(Counter(v % 7 for v in values).most_common(3), list(deque(itertools.accumulate(values), 3)))

hashlib-zlib-json-re: |
  import base64, hashlib, json, pickle, re, sys, zlib
  data = sys.stdin.buffer.read()
  assert pickle.loads(zlib.decompress(zlib.compress(pickle.dumps(data)))) == data
  print(json.dumps({
      "sha": hashlib.sha256(data).hexdigest(),
      "head": base64.b64encode(data[:12]).decode(),
      "negatives": len(re.findall(rb"-\d+", data)),
  }))

dataclasses-and-typing: |
  import statistics, sys
  from dataclasses import dataclass
  from typing import List
  @dataclass(order=True, frozen=True)
  class Point:
      x: int
      y: int = 0
  points: List[Point] = [Point(*map(int, line.split())) for line in sys.stdin] or [Point(0)]
  print(min(points), statistics.median(p.y for p in points))

ctypes-wraparound: |
  import ctypes, sys
  libc = ctypes.CDLL(None)
  h = 7
  for word in sys.stdin.buffer.read().split():
      h = ctypes.c_int32(h * 31 + libc.atoi(word)).value
  print(h)
