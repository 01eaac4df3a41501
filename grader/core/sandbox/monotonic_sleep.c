/* Keeps libfaketime out of sleeps on any clock but the time of day. It is preloaded before it.
 *
 * libfaketime 0.9.10 shifts a deadline on the monotonic clock even where it leaves that clock
 * real. The sleep then fails with EINVAL, or ends at the wrong time.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *due, struct timespec *left) {
    int errno_before = errno, cancel_type, error;

    if (clock == CLOCK_REALTIME) {
        __typeof__(clock_nanosleep) *faked = dlsym(RTLD_NEXT, "clock_nanosleep");
        return faked(clock, flags, due, left);
    }
    /* A sleeping thread can be cancelled, which the raw call would not notice by itself. */
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &cancel_type);
    error = syscall(SYS_clock_nanosleep, clock, flags, due, left) ? errno : 0;
    pthread_setcanceltype(cancel_type, NULL);
    /* Unlike most calls, this one returns its error and leaves errno alone. */
    errno = errno_before;
    return error;
}
