// Calls of the C library that Swift cannot see, or cannot make because they are variadic or macros.
#pragma once
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

int wcwidth(wchar_t character);
void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size);

static inline int terminal_size(int descriptor, struct winsize *size) { return ioctl(descriptor, TIOCGWINSZ, size); }

static inline int exit_status(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status); }

// One thread does nearly all the allocating, and a heap of its own would grow by a system call for each page.
// glibc's fast bins would be swept at every response's buffers, which costs more than they save.
#ifdef __GLIBC__
#include <malloc.h>
static inline void tune_heap(void) {
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MXFAST, 0);
}
#else
static inline void tune_heap(void) {}
#endif
