# Reading input

scanf-pairs: |
  #include <stdio.h>
  int main(void) {
      int n = 0;
      long long a, b, sum = 0;
      if (scanf("%d", &n) != 1) n = 0;
      for (int i = 0; i < n && scanf("%lld %lld", &a, &b) == 2; i++) sum += a * b;
      printf("%d %lld\n", n, sum);
  }

getchar-unlocked: |
  #include <stdio.h>
  int main(void) {
      long sum = 0, x = 0, sign = 1;
      for (int c; (c = getchar_unlocked()) != EOF;) {
          if (c == '-') sign = -1;
          else if (c >= '0') x = x * 10 + c - '0';
          else sum += sign * x, x = 0, sign = 1;
      }
      printf("%ld\n", sum);
  }

fseek-ftell-fread: |
  #include <stdio.h>
  #include <stdlib.h>
  int main(void) {
      fseek(stdin, 0, SEEK_END);
      long size = ftell(stdin), sum = 0;
      rewind(stdin);
      char *text = malloc(size + 1), *end;
      text[fread(text, 1, size, stdin)] = 0;
      for (long x; x = strtol(text, &end, 10), end != text; text = end) sum += x;
      printf("%ld %ld\n", size, sum);
  }

mmap-stdin: |
  #include <stdio.h>
  #include <sys/mman.h>
  #include <sys/stat.h>
  int main(void) {
      struct stat st;
      fstat(0, &st);
      const char *p = st.st_size ? mmap(0, st.st_size, PROT_READ, MAP_PRIVATE, 0, 0) : "";
      unsigned hash = 0;
      for (long i = 0; i < st.st_size; i++) hash = hash * 131 + p[i];
      printf("%u\n", hash);
  }

lseek-and-pread: |
  #include <stdio.h>
  #include <unistd.h>
  int main(void) {
      char tail[17] = {0};
      long size = lseek(0, 0, SEEK_END);
      long got = pread(0, tail, 16, size > 16 ? size - 16 : 0);
      printf("%ld %ld\n%s", size, got, tail);
  }

count-lines-then-rewind: |
  #include <stdio.h>
  int main(void) {
      char *line = NULL;
      size_t room = 0;
      long lines = 0, x, sum = 0;
      while (getline(&line, &room, stdin) > 0) lines++;
      rewind(stdin);
      while (scanf("%ld", &x) == 1) sum += x;
      printf("%ld %.3f\n", lines, lines ? (double)sum / lines : 0);
  }

# Writing output

fwrite-one-big-buffer: |
  #include <stdio.h>
  static char out[1 << 24];
  int main(void) {
      char *p = out;
      for (long x; scanf("%ld", &x) == 1;) p += sprintf(p, "%ld %ld %ld\n", x, x * x, x * x * x);
      p += sprintf(p, "end\n");
      fwrite(out, 1, p - out, stdout);
  }

setvbuf-and-stderr-debugging: |
  #include <stdio.h>
  int main(void) {
      static char buffer[1 << 20];
      setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
      long sum = 0;
      for (long a, b; scanf("%ld %ld", &a, &b) == 2;) {
          fprintf(stderr, "debug: a=%ld b=%ld\n", a, b);
          printf("%ld\n", sum += a - b);
      }
      fputs("warning: might run out of memory; Segmentation fault fixed\n", stderr);
      printf("total %ld\n", sum);
  }

freopen-dev-stdin-and-stdout: |
  #include <stdio.h>
  int main(void) {
      if (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout)) return 1;
      int n = 0;
      for (int x; scanf("%d", &x) == 1; n++) printf("%x\n", x);
      printf("%d values\n", n);
      return fclose(stdout);
  }

setlocale-wide-output: |
  #include <locale.h>
  #include <math.h>
  #include <stdio.h>
  #include <wchar.h>
  int main(void) {
      if (!setlocale(LC_ALL, "C.UTF-8")) return 1;
      int n;
      if (scanf("%d", &n) != 1) n = 0;
      wprintf(L"√%d ≈ %.6f, größer als %.6f\n", n, sqrt(n), log1p(n));
  }

# Recursion and memory

recursion-300000-deep: |
  #include <stdio.h>
  static unsigned seed;
  static unsigned walk(int depth) {
      volatile unsigned frame[32];
      frame[depth % 32] = seed + depth;
      unsigned below = depth ? walk(depth - 1) : 0;
      return below * 31 + frame[depth % 32];
  }
  int main(void) {
      if (scanf("%u", &seed) != 1) seed = 1;
      printf("%u\n", walk(300000));
  }

large-local-array: |
  #include <stdio.h>
  int main(void) {
      enum { N = 16000000 };
      volatile unsigned table[N];
      unsigned step;
      if (scanf("%u", &step) != 1) step = 1;
      table[0] = 1;
      for (int i = 1; i < N; i++) table[i] = table[i - 1] * 3 + step;
      printf("%u\n", table[N - 1] ^ table[step]);
  }

setrlimit-stack: |
  #include <stdio.h>
  #include <sys/resource.h>
  static long walk(int depth) {
      volatile long frame[16];
      frame[0] = depth;
      long below = depth ? walk(depth - 1) : 0;
      return below + frame[0];
  }
  int main(void) {
      struct rlimit limit = {512L << 20, RLIM_INFINITY};
      if (setrlimit(RLIMIT_STACK, &limit)) perror("setrlimit");
      int n;
      if (scanf("%d", &n) != 1) n = 0;
      printf("%ld\n", walk(200000 + n));
  }

static-array-barely-touched: |
  #include <stdio.h>
  static int seen[400000000];
  int main(void) {
      int distinct = 0;
      for (int x; scanf("%d", &x) == 1;) distinct += !seen[x + 200000000]++;
      printf("%d\n", distinct);
  }

calloc-3-gib-barely-touched: |
  #include <stdio.h>
  #include <stdlib.h>
  int main(void) {
      size_t size = (size_t)3 << 30;
      volatile char *seen = calloc(size, 1);
      if (!seen) return 1;
      int distinct = 0;
      for (long x; scanf("%ld", &x) == 1; seen[size / 2 + x] = 1) distinct += !seen[size / 2 + x];
      printf("%d %d\n", distinct, seen[size - 1]);
  }

# Threads

four-hundred-pthreads: |
  #include <pthread.h>
  #include <stdio.h>
  enum { N = 400 };
  static pthread_barrier_t all_alive;
  static long part[N];
  static void *work(void *arg) {
      pthread_barrier_wait(&all_alive);
      *(long *)arg *= 2;
      return NULL;
  }
  int main(void) {
      long x, sum = 0;
      for (int i = 0; scanf("%ld", &x) == 1; i++) part[i % N] += x;
      pthread_t threads[N];
      pthread_attr_t attr;
      pthread_attr_init(&attr);
      pthread_attr_setstacksize(&attr, 1 << 16);
      pthread_barrier_init(&all_alive, NULL, N);
      for (int i = 0; i < N; i++)
          if (pthread_create(&threads[i], &attr, work, &part[i])) return 1;
      for (int i = 0; i < N; i++) pthread_join(threads[i], NULL), sum += part[i];
      printf("%ld\n", sum);
  }

pthreads-default-stacks-and-malloc: |
  #include <pthread.h>
  #include <stdio.h>
  #include <stdlib.h>
  static int values[50000], n;
  static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
  static void *median(void *arg) {
      int *copy = calloc(n + 1, sizeof *copy), k = 0;
      for (long i = (long)arg; i < n; i += 16) copy[k++] = values[i];
      qsort(copy, k, sizeof *copy, compare);
      return copy + k / 2;
  }
  int main(void) {
      while (n < 50000 && scanf("%d", &values[n]) == 1) n++;
      pthread_t threads[16];
      for (long i = 0; i < 16; i++)
          if (pthread_create(&threads[i], NULL, median, (void *)i)) return 1;
      for (int i = 0; i < 16; i++) {
          void *result;
          pthread_join(threads[i], &result);
          printf("%d\n", *(int *)result);
      }
  }

# Processes

fork-and-pipe: |
  #include <stdio.h>
  #include <sys/wait.h>
  #include <unistd.h>
  int main(void) {
      int ends[2], status;
      long sum = 0, x;
      if (pipe(ends)) return 1;
      if (fork() == 0) {
          while (scanf("%ld", &x) == 1) sum += x;
          _exit(write(ends[1], &sum, sizeof sum) != sizeof sum);
      }
      close(ends[1]);
      if (read(ends[0], &sum, sizeof sum) != sizeof sum) return 1;
      wait(&status);
      printf("%ld %d\n", sum, status);
  }

system-inherits-stdin: |
  #include <stdio.h>
  #include <stdlib.h>
  int main(void) {
      puts("lines:");
      fflush(stdout);
      printf("status %d\n", system("wc -l"));
  }

popen-sort: |
  #include <stdio.h>
  int main(void) {
      FILE *sorter = popen("sort -n | tail -n 3", "w");
      if (!sorter) return 1;
      for (int x; scanf("%d", &x) == 1;) fprintf(sorter, "%d\n", x);
      printf("status %d\n", pclose(sorter));
  }

kill-own-child: |
  #include <signal.h>
  #include <stdio.h>
  #include <sys/wait.h>
  #include <unistd.h>
  int main(void) {
      pid_t child = fork();
      if (child < 0) return 1;
      if (child == 0) sleep(2), _exit(0);
      int bytes = 0, status;
      while (getchar() != EOF) bytes++;
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      printf("%d %d\n", bytes, WIFSIGNALED(status) ? WTERMSIG(status) : 0);
  }

# Files

tmpfile: |
  #include <stdio.h>
  int main(void) {
      FILE *spill = tmpfile();
      if (!spill) return perror("tmpfile"), 1;
      long x, sum = 0;
      while (scanf("%ld", &x) == 1) fwrite(&x, sizeof x, 1, spill);
      rewind(spill);
      while (fread(&x, sizeof x, 1, spill)) sum += x;
      printf("%ld %ld\n", ftell(spill), sum);
  }

mkstemp-in-tmpdir: |
  #include <stdio.h>
  #include <stdlib.h>
  #include <unistd.h>
  int main(void) {
      char path[4096], block[8192];
      snprintf(path, sizeof path, "%s/spillXXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
      int fd = mkstemp(path);
      if (fd < 0) return perror("mkstemp"), 1;
      unlink(path);
      for (long got; (got = read(0, block, sizeof block)) > 0;)
          if (write(fd, block, got) != got) return 1;
      printf("%ld\n", (long)lseek(fd, 0, SEEK_CUR));
  }

fixed-name-under-tmp: |
  #include <stdio.h>
  #include <unistd.h>
  int main(void) {
      char path[64];
      sprintf(path, "/tmp/scratch-c-%d.txt", (int)getpid());
      FILE *f = fopen(path, "w+");
      if (!f) return perror(path), 1;
      for (int c; (c = getchar()) != EOF;) fputc(c, f);
      printf("%ld\n", ftell(f));
      fclose(f);
      return remove(path);
  }

file-backed-table-with-fsync: |
  #include <fcntl.h>
  #include <stdio.h>
  #include <sys/mman.h>
  #include <unistd.h>
  int main(void) {
      int fd = open("table.bin", O_RDWR | O_CREAT, 0600), distinct = 0;
      if (fd < 0 || ftruncate(fd, 1 << 21)) return 1;
      char *seen = mmap(0, 1 << 21, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
      for (int x; scanf("%d", &x) == 1; seen[x + 1000000] = 1) distinct += !seen[x + 1000000];
      printf("%d %d\n", distinct, fsync(fd));
  }

# Ending early

atexit-and-exit: |
  #include <stdio.h>
  #include <stdlib.h>
  static int taken;
  static void report(void) { printf("stopped after %d\n", taken); }
  int main(void) {
      atexit(report);
      for (int x; scanf("%d", &x) == 1; taken++)
          if (x < 0) exit(0);
  }

flush-then-underscore-exit: |
  #include <stdio.h>
  #include <unistd.h>
  int main(void) {
      unsigned __int128 product = 1;
      for (long x; scanf("%ld", &x) == 1;) product = product * (x * x + 1) % 1000000000000000003;
      printf("%llu\n", (unsigned long long)product);
      fflush(stdout);
      _exit(0);
  }

# Clocks, signals and randomness

alarm-and-setitimer: |
  #include <signal.h>
  #include <stdio.h>
  #include <sys/time.h>
  #include <unistd.h>
  static volatile sig_atomic_t expired;
  static void expire(int number) { expired = number; }
  int main(void) {
      int bytes = 0;
      alarm(10);
      while (getchar() != EOF) bytes++;
      signal(SIGALRM, expire);
      setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 50000}}, NULL);
      for (int i = 0; i < 200 && !expired; i++) usleep(10000);
      printf("%d %d\n", bytes, expired == SIGALRM);
  }

clock-bounded-loop: |
  #include <stdio.h>
  #include <time.h>
  int main(void) {
      int best = 0;
      for (int x; scanf("%d", &x) == 1;) best = x > best ? x : best;
      clock_t start = clock();
      for (int i = 0; i < 10000000 && clock() - start < CLOCKS_PER_SEC / 20; i++) continue;
      struct timespec now;
      printf("%d %d %d\n", best, clock_gettime(CLOCK_MONOTONIC, &now), time(NULL) > 1000000000);
  }

seeded-rand: |
  #include <stdio.h>
  #include <stdlib.h>
  int main(void) {
      unsigned seed;
      if (scanf("%u", &seed) != 1) seed = 42;
      srand(seed);
      srand48(seed);
      for (int i = 0; i < 5; i++) printf("%d %.6f\n", rand() % 1000, drand48());
  }

short-waits-on-the-cpu-clock: |
  #include <stdio.h>
  #include <time.h>
  int main(void) {
      int steps = 0;
      for (clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end; steps++)
          for (clock_t start = clock(); clock() - start < 50;) {}
      puts(steps > 200 ? "the clock is fine" : "the clock is coarse");
  }
