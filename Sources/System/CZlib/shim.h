#pragma once
#include <zlib.h>

// Starts to read gzip, or what HTTP calls deflate. The library offers this only as a macro.
static inline int inflate_start(z_stream *stream) { return inflateInit2(stream, MAX_WBITS + 32); }
