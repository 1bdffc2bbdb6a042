#include "tools/table/lines.h"

#include "base/encoding.h"

#include <limits.h>
#include <string.h>

// Bytes read at once. Decoding at most doubles them.
enum { CHUNK = 1 << 20 };

static void read_chunk(Lines *lines) {
    lines->byte_count += fread(lines->bytes + lines->byte_count, 1, CHUNK - lines->byte_count, lines->file);
    if (ferror(lines->file))
        fail_run(lines->scope, lines->place, "the file could not be read to its end; try again");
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

                     .bytes = NEW(scope, char, CHUNK),
                     .text = NEW(scope, char, 2 * CHUNK + 1)};
    lines->file = file_open(scope, path, limit, named_at, &lines->size);
    if (!lines->size)
        fail(scope, lines->place, "the file is empty; export it again");
    lines_rewind(lines);
    read_chunk(lines);
    lines->converter = encoding_open(scope, (Bytes){lines->bytes, lines->byte_count}, lines->place);
    decode_chunk(lines);
    return lines;
}

void lines_rewind(Lines *lines) {
    fseeko(lines->file, 0, SEEK_SET);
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
