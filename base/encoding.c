#include "base/encoding.h"

#include "base/text.h"

#include <magic.h>
#include <stdint.h>

static void close_magic(void *magic) {
    magic_close(magic);
}

static void close_converter(void *converter) {
    iconv_close(converter);
}

iconv_t encoding_open(Scope *scope, Bytes start, Place place) {
    magic_t magic = magic_open(MAGIC_MIME_ENCODING | (MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING));
    scope_defer(scope, close_magic, magic);
    magic_load(magic, "/dev/null"); // encodings need none of its database
    magic_setparam(magic, MAGIC_PARAM_ENCODING_MAX, &start.size);
    const char *encoding = magic_buffer(magic, start.data, start.size);
    if (!encoding)
        fail_run(scope, place, "cannot tell the file's encoding: %s", magic_error(magic));
    // libmagic has several names for text of one byte a character, and iconv knows only some.
    iconv_t converter = iconv_open("UTF-8", text_starts(encoding, "utf-") ? encoding : "ISO-8859-1");
    if ((intptr_t)converter == -1)
        fail(scope, place, "cannot decode %s text; save the file as UTF-8", encoding);
    scope_defer(scope, close_converter, converter);
    return converter;
}

Bytes encoding_decode(Scope *scope, Bytes bytes, Place place) {
    size_t room = 2 * bytes.size;
    char *text = NEW(scope, char, room + 1), *end = text;
    iconv(encoding_open(scope, bytes, place), &bytes.data, &bytes.size, &end, &room);
    if (bytes.size)
        fail(scope, place, "the text is damaged, or changes its encoding; save it as UTF-8");
    text += text_starts(text, "\ufeff") ? sizeof "\ufeff" - 1 : 0;
    return (Bytes){text, (size_t)(end - text)};
}
