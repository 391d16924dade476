/* On Windows GLib holds an iconv, which uses the system's code pages, but installs no header for it. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void* iconv_t;
iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** input, size_t* unread, char** output, size_t* room);
int iconv_close(iconv_t converter);

#ifdef __cplusplus
}
#endif
