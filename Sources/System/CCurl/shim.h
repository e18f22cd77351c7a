// curl_easy_setopt and curl_easy_getinfo are variadic, so Swift needs one typed function for each kind of value.
#pragma once
#include <curl/curl.h>

static inline void curl_set_number(CURL *easy, CURLoption option, long value) { curl_easy_setopt(easy, option, value); }

static inline CURLcode curl_set_text(CURL *easy, CURLoption option, const char *value) {
    return curl_easy_setopt(easy, option, value);
}

static inline void curl_set_pointer(CURL *easy, CURLoption option, const void *value) { curl_easy_setopt(easy, option, value); }

static inline void curl_set_writer(CURL *easy, CURLoption option, curl_write_callback value) {
    curl_easy_setopt(easy, option, value);
}

static inline void curl_set_progress(CURL *easy, curl_xferinfo_callback value) {
    curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, value);
}

static inline long curl_response_status(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

// The announced length of the body, or -1.
static inline curl_off_t curl_response_length(CURL *easy) {
    curl_off_t length = -1;
    curl_easy_getinfo(easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    return length;
}

// Without this, cleaning up waits for a name's look-up, however long that is stuck. It may leak the look-up's thread,
// which is better than blocking every transfer. It came with libcurl 7.87.
static inline void curl_abandon_lookups(CURL *easy) {
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
}
