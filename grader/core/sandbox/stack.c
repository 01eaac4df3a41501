/* Gives a program GRADE_STACK bytes of stack where the hard limit does not allow that many.
 *
 * It is preloaded only under such a limit. It maps memory right below the main thread's stack,
 * which then runs on into it with no need to grow, and tells the same story to whoever asks.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define FLAGS (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE)

static size_t size;
static char *lowest, *highest;
static pthread_t main_thread;

static int is_mapped(char *address, long page) {
    unsigned char resident;
    return mincore(address, page, &resident) == 0;
}

__attribute__((constructor)) static void extend_stack(void) {
    const char *wanted = getenv("GRADE_STACK");
    long page = sysconf(_SC_PAGESIZE);
    char *end = (char *)((uintptr_t)__builtin_frame_address(0) & -page);
    pthread_attr_t defaults;

    if (!wanted)
        return;
    size = strtoull(wanted, NULL, 10) & -page;
    for (highest = end; is_mapped(highest, page); highest += page) {}
    while (is_mapped(end - page, page))
        end -= page;
    /* Without address randomisation, libraries may lie as little as 128 MiB below. */
    while (mmap(end - size, size, PROT_READ | PROT_WRITE, FLAGS, -1, 0) != end - size)
        if (!(size = size / 2 & -page))
            return;
    lowest = end - size;
    main_thread = pthread_self();
    pthread_attr_init(&defaults);
    pthread_attr_setstacksize(&defaults, size);
    pthread_setattr_default_np(&defaults);
}

/* Runtimes ask this, to know how deep they may go. */
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    int (*real)(pthread_t, pthread_attr_t *) = dlsym(RTLD_NEXT, "pthread_getattr_np");
    int status = real(thread, attributes);

    if (status == 0 && lowest && pthread_equal(thread, main_thread))
        pthread_attr_setstack(attributes, lowest, highest - lowest);
    return status;
}

/* Contestants often raise the limit themselves, and a refusal would end their program. */
#define STACK_LIMIT_CALLS(get, set, limits_type)                                    \
    int get(__rlimit_resource_t kind, struct limits_type *limits) {                 \
        int (*real)(int, struct limits_type *) = dlsym(RTLD_NEXT, #get);            \
        if (kind != RLIMIT_STACK || !lowest)                                        \
            return real(kind, limits);                                              \
        limits->rlim_cur = size;                                                    \
        limits->rlim_max = -1;                                                      \
        return 0;                                                                   \
    }                                                                               \
    int set(__rlimit_resource_t kind, const struct limits_type *limits) {           \
        int (*real)(int, const struct limits_type *) = dlsym(RTLD_NEXT, #set);      \
        return kind == RLIMIT_STACK && lowest ? 0 : real(kind, limits);             \
    }

STACK_LIMIT_CALLS(getrlimit, setrlimit, rlimit)
STACK_LIMIT_CALLS(getrlimit64, setrlimit64, rlimit64)
