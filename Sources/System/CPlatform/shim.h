// Calls of the C library that Swift cannot see, or cannot make because they are variadic or macros.
#pragma once
#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <unistd.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

int wcwidth(wchar_t character);
void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size);



static inline int terminal_size(int descriptor, struct winsize *size) { return ioctl(descriptor, TIOCGWINSZ, size); }

static inline int exit_status(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status); }

#ifdef __APPLE__
#include <CommonCrypto/CommonDigest.h>
static inline void compute_sha256(const unsigned char *bytes, size_t count, unsigned char *digest) {
    CC_SHA256(bytes, (CC_LONG)count, digest);
}
#else
#include <sha2.h>
static inline void compute_sha256(const unsigned char *bytes, size_t count, unsigned char *digest) {
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, bytes, count);
    SHA256Final(digest, &context);
}
#endif

// Opens a new file in a folder without giving it a name, as only Linux can. Naming it later needs /proc.
static inline int open_unnamed(const char *folder, mode_t mode) {
#ifdef __O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) return open(folder, __O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
    errno = ENOTSUP;
    return -1;
}

static inline int name_unnamed(int descriptor, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

// One thread does nearly all the allocating, and a heap of its own would grow by a system call for each page.
// Memory that one response has freed is kept for the next, not handed back and asked for again.
// glibc's fast bins would be swept at every response's buffers, which costs more than they save.
#ifdef __GLIBC__
#include <malloc.h>
static inline void tune_heap(void) {
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_MXFAST, 0);
}
#else
static inline void tune_heap(void) {}
#endif

// The memory that the process has now, and a way to hand back to the system what it has freed.
#ifdef __APPLE__
#include <mach/mach.h>
static inline long resident_bytes(void) {
    struct mach_task_basic_info info;
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    return task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&info, &count) == 0 ? info.resident_size : 0;
}
#else
static inline long resident_bytes(void) {
    char text[96] = {0};
    long pages = 0;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    if (read(file, text, sizeof text - 1) > 0) sscanf(text, "%*s %ld", &pages);
    close(file);
    return pages * sysconf(_SC_PAGESIZE);
}
#endif

static inline void release_free_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
