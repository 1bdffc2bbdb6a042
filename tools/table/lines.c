#include "tools/table/lines.h"

#include "base/encoding.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

// Bytes read at once. Decoding at most doubles them.
enum { CHUNK = 1 << 20 };

size_t lines_read_bytes(Lines *lines, char *bytes, size_t room) {
    size_t count = gzfread(bytes, 1, room, lines->file), unpacked = (size_t)gztell(lines->file);
    int error;
    gzerror(lines->file, &error);
    if (error == Z_BUF_ERROR || error == Z_DATA_ERROR)
        fail(lines->scope, IN_FILE(lines->place.file),
             "this gzip file is damaged or cut short; copy it again");
    if (error)
        fail_run(lines->scope, lines->place, "the file could not be read to its end; try again");
    if (unpacked > lines->limit)
        fail(lines->scope, IN_FILE(lines->place.file),
             "the file unpacks to more than the limit of %zu MB for its kind; split or thin it",
             lines->limit >> 20);
    lines->size = unpacked > lines->size ? unpacked : lines->size;
    return count;
}

static void read_chunk(Lines *lines) {
    lines->byte_count += lines_read_bytes(lines, lines->bytes + lines->byte_count, CHUNK - lines->byte_count);
}

static void close_file(void *file) {
    gzclose_r(file);
}

// A character that the chunk cuts in two waits for the next. False at the file's end.
static bool decode_chunk(Lines *lines) {
    read_chunk(lines);
    char *in = lines->bytes, *out = lines->text;
    iconv(lines->converter, &in, &lines->byte_count, &out, &(size_t){2 * CHUNK});
    if (lines->byte_count && in == lines->bytes)
        fail(lines->scope, lines->place,
             "the text is damaged here, or changes its encoding; save it as UTF-8");
    memmove(lines->bytes, in, lines->byte_count);
    *out = 0;
    lines->text_size = (size_t)(out - lines->text);
    lines->text_used = 0;
    return lines->text_size;
}

Lines *lines_open(Scope *scope, const char *path, size_t limit, Place named_at) {
    scope_add_input(scope, path);
    Lines *lines = NEW(scope, Lines, 1);
    *lines = (Lines){.scope = scope,
                     .place = IN_FILE(path),
                     .limit = limit,
                     .bytes = NEW(scope, char, CHUNK),
                     .text = NEW(scope, char, 2 * CHUNK + 1)};
    lines->file = gzdopen(dup(fileno(file_open(scope, path, limit, named_at, &lines->size))), "rb");
    if (!lines->file)
        fail_run(scope, lines->place, "too many files are open, or memory has run out; try again");
    scope_defer(scope, close_file, lines->file);
    read_chunk(lines);
    if (!lines->byte_count)
        fail(scope, lines->place, "the file is empty; export it again");
    lines->converter = encoding_open(scope, (Bytes){lines->bytes, lines->byte_count}, lines->place);
    decode_chunk(lines);
    return lines;
}

void lines_rewind(Lines *lines) {
    gzrewind(lines->file);
    lines->place.line = 0;
    lines->byte_count = lines->text_size = lines->text_used = 0;
}

static int peek(Lines *lines) {
    return lines->text_used < lines->text_size || decode_chunk(lines)
               ? (unsigned char)lines->text[lines->text_used]
               : EOF;
}

bool lines_next(Lines *lines, char *line, size_t room) {
    if (lines->place.line == INT_MAX)
        fail(lines->scope, lines->place, "the file has too many lines; split it");
    lines->place.line++;
    size_t length = 0;
    int c;
    for (; (c = peek(lines)) != EOF && c != '\n' && c != '\r'; lines->text_used++) {
        if (!c || length + 1 >= room)
            fail(lines->scope, lines->place,
                 "this is not lines of plain text, of up to %d MB each; unpack it, or save it as CSV",
                 LONGEST_LINE >> 20);
        line[length++] = (char)c;
    }
    line[length] = 0;
    lines->text_used += c != EOF;
    if (c == '\r' && peek(lines) == '\n')
        lines->text_used++;
    return c != EOF || length;
}
