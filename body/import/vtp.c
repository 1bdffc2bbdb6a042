#include "body/import/vtp.h"

#include "base/base64.h"
#include "base/names.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { LARGEST_ARRAY_MB = 256 };

// Appended bytes need not be XML, so the document is closed before them.
Vtp vtp_load(Scope *scope, const char *path, size_t limit) {
    Bytes bytes = file_read(scope, path, limit, NOWHERE);
    const char *tag = strstr(bytes.data, "<AppendedData"), *end = tag ? strchr(tag, '>') : NULL;
    char *mark = end ? strchr(end, '_') : NULL;
    if (!mark)
        return (Vtp){.root = xml_parse(scope, path, bytes)};
    char *text =
        scope_format(scope, "%.*s</AppendedData></VTKFile>", (int)(end + 1 - bytes.data), bytes.data);
    const Xml *root = xml_parse(scope, path, (Bytes){text, strlen(text)});
    return (Vtp){root,
                 {mark + 1, bytes.size - (size_t)(mark + 1 - bytes.data)},
                 text_same(xml_attribute(xml_child(root, "AppendedData"), "encoding", ""), "raw")};
}

typedef struct {
    const Xml *array;
    Bytes left;
    bool raw, big_endian;
} Source;

static void require(const Source *source, bool sound) {
    if (!sound)
        fail(source->array->scope, source->array->place,
             "this array is damaged, cut short or over %d MB; export the mesh again", LARGEST_ARRAY_MB);
}

// The next `size` bytes. In base64, a header and its data may be encoded together or each with its own
// padding.
static const unsigned char *take(Source *source, size_t size, bool advance) {
    size_t length = source->raw ? size : (size + 2) / 3 * 4;
    require(source, size <= MEGABYTES(LARGEST_ARRAY_MB) && length <= source->left.size);
    Scope *scope = source->array->scope;
    Bytes bytes =
        source->raw ? source->left : base64_decode(scope, scope_text(scope, source->left.data, length));
    require(source, bytes.size >= size);
    if (advance)
        source->left = (Bytes){source->left.data + length, source->left.size - length};
    return (const unsigned char *)bytes.data;
}

static uint64_t unsigned_at(const Source *source, const unsigned char *bytes, size_t width, size_t index) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value = value << 8 | bytes[index * width + (source->big_endian ? i : width - 1 - i)];
    return value;
}

// The header is the count of bytes.
static Bytes plain_bytes(Source *source, size_t width) {
    size_t size = unsigned_at(source, take(source, width, false), width, 0);
    require(source, size <= MEGABYTES(LARGEST_ARRAY_MB));
    bool apart = !source->raw && source->left.data[(width + 2) / 3 * 4 - 1] == '=';
    if (apart)
        take(source, width, true);
    size_t skipped = apart ? 0 : width;
    return (Bytes){(char *)take(source, skipped + size, false) + skipped, size};
}

// The header is the count of blocks, their size, the last one's size if it is smaller, and each one's packed
// size.
static Bytes inflated_bytes(Source *source, size_t width) {
    const size_t most = MEGABYTES(LARGEST_ARRAY_MB);
    size_t blocks = unsigned_at(source, take(source, 3 * width, false), width, 0), packed_size = 0;
    require(source, blocks <= most);
    const unsigned char *header = take(source, (3 + blocks) * width, true);
    size_t block_size = unsigned_at(source, header, width, 1), last = unsigned_at(source, header, width, 2);
    require(source, block_size <= most && last <= block_size && blocks * block_size <= 2 * most);
    for (size_t b = 0; b < blocks; b++) {
        require(source, unsigned_at(source, header, width, 3 + b) <= most);
        packed_size += unsigned_at(source, header, width, 3 + b);
    }
    const unsigned char *packed = take(source, packed_size, false);
    Bytes bytes = {NEW(source->array->scope, char, blocks *block_size), 0};
    for (size_t b = 0; b < blocks; b++) {
        uLongf expected = b + 1 == blocks && last ? last : block_size, size = expected;
        size_t length = unsigned_at(source, header, width, 3 + b);
        require(source, uncompress((Bytef *)bytes.data + bytes.size, &size, packed, length) == Z_OK &&
                            size == expected);
        packed += length;
        bytes.size += size;
    }
    return bytes;
}

static Source open_source(const Vtp *vtp, const Xml *array, bool appended) {
    Source source = {.array = array,
                     .raw = appended && vtp->raw,
                     .big_endian = text_same(xml_attribute(vtp->root, "byte_order", ""), "BigEndian")};
    if (appended) {
        size_t offset = strtoull(xml_attribute(array, "offset", "0"), NULL, 10);
        require(&source, offset < vtp->appended.size);
        source.left = (Bytes){vtp->appended.data + offset, vtp->appended.size - offset};
        return source;
    }
    source.left.data = NEW(array->scope, char, strlen(array->text) + 1);
    for (const char *c = array->text; *c; c++)
        if (!strchr(" \t\r\n", *c))
            source.left.data[source.left.size++] = *c;
    return source;
}

static double number_at(const Source *source, Bytes bytes, const char *type, size_t width, size_t index) {
    union {
        uint64_t bits;
        double wide;
    } value = {unsigned_at(source, (const unsigned char *)bytes.data, width, index)};
    union {
        uint32_t bits;
        float narrow;
    } single = {(uint32_t)value.bits};
    if (*type == 'F')
        return width == 8 ? value.wide : single.narrow;
    bool negative = *type == 'I' && value.bits >> (8 * width - 1);
    return (double)value.bits - (negative ? ldexp(1, 8 * (int)width) : 0);
}

double *vtp_numbers(const Vtp *vtp, const Xml *array, int *count) {
    Scope *scope = array->scope;
    int format = choose_word(scope, xml_attribute(array, "format", "ascii"),
                             WORDS("ascii", "binary", "appended"), "format", array->place);
    if (!format)
        return xml_numbers(array, count);
    const char *const *types =
        WORDS("Int8", "UInt8", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Float32", "Float64");
    const char *type =
                   types[choose_word(scope, xml_attribute(array, "type", ""), types, "type", array->place)],
               *compressor = xml_attribute(vtp->root, "compressor", "");
    if (*compressor && !text_same(compressor, "vtkZLibDataCompressor"))
        fail(scope, vtp->root->place, "the mesh is packed by %s; save it with zlib, or with no compression",
             compressor);
    Source source = open_source(vtp, array, format == 2);
    size_t width = strtoul(strpbrk(type, "1368"), NULL, 10) / 8,
           header_width = text_same(xml_attribute(vtp->root, "header_type", ""), "UInt64") ? 8 : 4;
    Bytes bytes = (*compressor ? inflated_bytes : plain_bytes)(&source, header_width);
    *count = (int)(bytes.size / width);
    double *values = NEW(scope, double, *count);
    for (int i = 0; i < *count; i++)
        values[i] = number_at(&source, bytes, type, width, (size_t)i);
    return values;
}
