/* Preloaded into a case, this has the C library take paths as Windows does.
 *
 * `C:\Scripts\alice.txt` becomes `$GRADE_WORK/.drives/c/Scripts/Alice.txt`. Within that working
 * directory, a backslash separates and letter case is ignored, for any path that does not exist as
 * it is written. /dev/tty becomes the terminal that the case is on.
 *
 * It is a convenience, and confines nothing: the sandbox judges the path that comes out.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef long (*Function)(long, ...);

static char work[PATH_MAX / 2];
static Function kernel; /* the C library's syscall(), since ours would come back here */

__attribute__((constructor)) static void start(void) {
    static const char name[] = "GRADE_WORK=";
    kernel = (Function)dlsym(RTLD_NEXT, "syscall");
    /* Bash has a getenv() of its own, which is not ready yet. */
    for (char **variable = environ; variable && *variable; variable++)
        if (!strncmp(*variable, name, sizeof name - 1))
            strncpy(work, *variable + sizeof name - 1, sizeof work - 1);
}

static int exists(int folder, const char *path) {
    return kernel(SYS_faccessat, (long)folder, path, (long)F_OK) == 0;
}

static int is_separator(char c) { return c == '/' || c == '\\'; }

/* A program may have put its working directory in front, so the last drive counts. */
static const char *last_drive(const char *path) {
    const char *found = NULL;
    for (const char *at = path; *at; at++) {
        int letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (letter && (at == path || is_separator(at[-1])) && at[1] == ':' &&
            (!at[2] || is_separator(at[2])))
            found = at;
    }
    return found;
}

/* Spells `name`, the last part of `path`, as its folder does. Says whether it is there. */
static int respell(int folder, char *path, char *name) {
    if (exists(folder, path)) return 1;
    char first = *name;
    *name = '\0';
    long listing = kernel(SYS_openat, (long)folder, *path ? path : ".",
                          (long)(O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    *name = first;
    if (listing < 0) return 0;
    _Alignas(struct dirent64) char items[1024];
    int found = 0;
    for (long size; !found && (size = kernel(SYS_getdents64, listing, items, sizeof items)) > 0;)
        for (char *at = items; !found && at < items + size; at += ((struct dirent64 *)at)->d_reclen)
            if ((found = !strcasecmp(((struct dirent64 *)at)->d_name, name)))
                strcpy(name, ((struct dirent64 *)at)->d_name);
    kernel(SYS_close, listing);
    return found;
}

/* Adds the parts of `rest` to `path`. Says whether all of them exist, but maybe the last. */
static int descend(int folder, char *path, const char *rest) {
    for (int found = 1;;) {
        while (is_separator(*rest)) rest++;
        if (!*rest) return 1;
        if (!found) return 0;
        char *name = path + strlen(path);
        if (name > path && name[-1] != '/') *name++ = '/';
        size_t length = strcspn(rest, "/\\");
        memcpy(name, rest, length);
        name[length] = '\0';
        rest += length;
        found = respell(folder, path, name);
    }
}

static const char *terminal(void) {
    return isatty(0) ? "/proc/self/fd/0" : isatty(1) ? "/proc/self/fd/1" : "/dev/tty";
}

static const char *translate(int folder, const char *path, char *room) {
    size_t length = strlen(work);
    const char *drive = last_drive(path), *rest = path;
    if (!strcmp(path, "/dev/tty")) return terminal();
    if (*path == '/' && !drive && strncmp(path, work, length)) return path;
    if (!*path || strlen(path) + length + sizeof "/.drives/c/" >= PATH_MAX) return path;
    if (exists(folder, path)) return path;
    *room = '\0';
    if (drive || *path == '\\') {
        char letter[] = {drive ? *drive | 0x20 : 'c', '\0'};
        strcat(strcat(strcat(room, work), "/.drives/"), letter);
        if (!exists(folder, room)) return path;
        rest = drive ? drive + 2 : path;
    } else if (*path == '/') {
        if (!is_separator(path[length])) return path;
        strcat(room, work);
        rest += length;
    }
    /* With no such folder, the whole of it is still a legal name for a file. */
    return descend(folder, room, rest) ? room : path;
}

static long translated(long folder, long path, char *room) {
    if (!path || !*work) return path;
    int error = errno;
    const char *result = translate((int)folder, (const char *)path, room);
    errno = error;
    return (long)result;
}

/* Every argument here is an integer or a pointer, so six longs can stand for those of any. */
#define WRAP(name, ...)                                                                      \
    long wrapped_##name(long a, long b, long c, long d, long e, long f) __asm__(#name);      \
    long wrapped_##name(long a, long b, long c, long d, long e, long f) {                    \
        static Function real;                                                                \
        if (!real) real = (Function)dlsym(RTLD_NEXT, #name);                                 \
        __VA_ARGS__;                                                                         \
        return real(a, b, c, d, e, f);                                                       \
    }
#define PATH(name) WRAP(name, char room[PATH_MAX]; a = translated(AT_FDCWD, a, room))
#define PATH_AT(name) WRAP(name, char room[PATH_MAX]; b = translated(a, b, room))
#define TWO_PATHS(name)                                                                      \
    WRAP(name, char from[PATH_MAX], to[PATH_MAX];                                            \
         a = translated(AT_FDCWD, a, from); b = translated(AT_FDCWD, b, to))
#define TWO_PATHS_AT(name)                                                                   \
    WRAP(name, char from[PATH_MAX], to[PATH_MAX];                                            \
         b = translated(a, b, from); d = translated(c, d, to))
/* Programs built before glibc 2.33 call these, which newer ones keep from dlsym(). */
#define OLD_STAT(name, new)                                                                  \
    WRAP(name, char room[PATH_MAX]; b = translated(AT_FDCWD, b, room);                       \
         if (!real) return wrapped_##new(b, c, 0, 0, 0, 0))
#define OLD_STAT_AT(name, new)                                                               \
    WRAP(name, char room[PATH_MAX]; c = translated(b, c, room);                              \
         if (!real) return wrapped_##new(b, c, d, e, 0, 0))

PATH(open) PATH(open64) PATH(__open_2) PATH(__open64_2) PATH(creat) PATH(creat64)
PATH(fopen) PATH(fopen64) PATH(freopen) PATH(freopen64) PATH(truncate) PATH(truncate64)
PATH(opendir) PATH(scandir) PATH(scandir64) PATH(ftw) PATH(ftw64) PATH(nftw) PATH(nftw64)
PATH(stat) PATH(stat64) PATH(lstat) PATH(lstat64) PATH(access) PATH(eaccess) PATH(euidaccess)
PATH(chdir) PATH(mkdir) PATH(rmdir) PATH(unlink) PATH(remove) PATH(chmod)
PATH(readlink) PATH(realpath) PATH(__realpath_chk) PATH(getxattr) PATH(lgetxattr)
PATH(listxattr) PATH(llistxattr)
PATH_AT(openat) PATH_AT(openat64) PATH_AT(__openat_2) PATH_AT(__openat64_2)
PATH_AT(fstatat) PATH_AT(fstatat64) PATH_AT(statx) PATH_AT(faccessat)
PATH_AT(mkdirat) PATH_AT(unlinkat) PATH_AT(fchmodat) PATH_AT(readlinkat)
TWO_PATHS(rename) TWO_PATHS(link)
TWO_PATHS_AT(renameat) TWO_PATHS_AT(renameat2) TWO_PATHS_AT(linkat)
OLD_STAT(__xstat, stat) OLD_STAT(__xstat64, stat64)
OLD_STAT(__lxstat, lstat) OLD_STAT(__lxstat64, lstat64)
OLD_STAT_AT(__fxstatat, fstatat) OLD_STAT_AT(__fxstatat64, fstatat64)

/* Node asks for a file's status this way. */
long wrapped_syscall(long number, long a, long b, long c, long d, long e, long f)
    __asm__("syscall");
long wrapped_syscall(long number, long a, long b, long c, long d, long e, long f) {
    char room[PATH_MAX];
    if (!kernel) kernel = (Function)dlsym(RTLD_NEXT, "syscall");
    return kernel(number, a, number == SYS_statx ? translated(a, b, room) : b, c, d, e, f);
}
