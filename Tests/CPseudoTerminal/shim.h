// glibc hides these from Swift unless _XOPEN_SOURCE is set.
#pragma once
int posix_openpt(int flags);
int grantpt(int master);
int unlockpt(int master);
char *ptsname(int master);
