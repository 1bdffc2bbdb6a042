#include "base/xml.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/names.h"
#include "base/text.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE_MB = 256, DEEPEST = 64, MOST_ELEMENTS = 4000000 };

static const char *const SEPARATORS = " \t\r\n()";

typedef struct {
    Scope *scope;
    const char *path;
    XML_Parser parser;
    Xml *root, *open, *last_closed;
    int depth, elements;
    char *text; // of the open element; with entities refused, it cannot outgrow twice the file
    size_t text_size;
} Loader;

static Place here(const Loader *loader) {
    return (Place){loader->path, (int)XML_GetCurrentLineNumber(loader->parser)};
}

static const char *keep(Scope *scope, const char *text) {
    return scope_text(scope, text, strlen(text));
}

static void keep_text(const Loader *loader, Xml *element) {
    element->text = text_trim(scope_text(loader->scope, loader->text, loader->text_size));
}

static void XMLCALL open_element(void *data, const char *tag, const char **attributes) {
    Loader *loader = data;
    Scope *scope = loader->scope;
    if (++loader->depth > DEEPEST || ++loader->elements > MOST_ELEMENTS) {
        XML_StopParser(loader->parser, XML_FALSE);
        return;
    }
    int count = XML_GetSpecifiedAttributeCount(loader->parser);
    Xml *element = NEW(scope, Xml, 1);
    *element = (Xml){.tag = keep(scope, tag),
                     .text = "",
                     .attributes = count ? NEW(scope, const char *, count + 1) : NULL,
                     .parent = loader->open,
                     .place = here(loader),
                     .scope = scope};
    for (int i = 0; i < count; i++)
        element->attributes[i] = keep(scope, attributes[i]);
    if (!loader->open)
        loader->root = element;
    else if (loader->open->first)
        loader->last_closed->next = element;
    else
        loader->open->first = element;
    if (loader->open && loader->open->first == element)
        keep_text(loader, loader->open);
    loader->open = element;
    loader->text_size = 0;
}

static void XMLCALL close_element(void *data, const char *tag) {
    (void)tag;
    Loader *loader = data;
    if (!loader->open->first)
        keep_text(loader, loader->open);
    loader->last_closed = loader->open;
    loader->open = loader->open->parent;
    loader->depth--;
}

static void XMLCALL add_text(void *data, const char *text, int length) {
    Loader *loader = data;
    memcpy(loader->text + loader->text_size, text, (size_t)length);
    loader->text_size += (size_t)length;
}

static void XMLCALL refuse_doctype(void *data, const char *name, const char *system, const char *public,
                                   int has_subset) {
    (void)name, (void)system, (void)public;
    if (has_subset)
        XML_StopParser(((Loader *)data)->parser, XML_FALSE);
}

static void release_parser(void *parser) {
    XML_ParserFree(parser);
}

static bool starts_reference(const char *text) {
    for (const char *const *name = WORDS("&amp;", "&lt;", "&gt;", "&quot;", "&apos;"); *name; name++)
        if (strncmp(text, *name, strlen(*name)) == 0)
            return true;
    bool hex = text[1] == '#' && text[2] == 'x';
    char *end = NULL;
    long code = text[1] == '#' ? strtol(text + 2 + hex, &end, hex ? 16 : 10) : 0;
    return end && *end == ';' && (code >= ' ' || code == '\t' || code == '\n' || code == '\r');
}

// OpenSim's parser takes a bare ampersand or a control character as text, and checks neither comments nor the
// declaration. Published models have all of these, so they are mended here. Lines keep their numbers.
static Bytes mend(Scope *scope, Bytes text) {
    size_t ampersands = 0;
    for (size_t i = 0; i < text.size; i++)
        ampersands += text.data[i] == '&';
    char *mended = NEW(scope, char, text.size + 4 * ampersands + 1), *out = mended;
    const char *skip_to = text.data;
    for (const char *c = text.data; c < text.data + text.size; c++) {
        if (c >= skip_to && !strncmp(c, "<![CDATA[", 9)) {
            const char *end = strstr(c, "]]>");
            out = mempcpy(out, c, end ? (size_t)(end - c) : strlen(c));
            c = (end ? end : c + strlen(c)) - 1;
            continue;
        }
        if (c >= skip_to && *c == '<' && (c[1] == '?' || !strncmp(c, "<!--", 4))) {
            const char *closing = c[1] == '?' ? "?>" : "-->", *end = strstr(c + 2, closing);
            skip_to = end ? end + strlen(closing) : text.data + text.size;
        }
        if (*c == '\n' || *c == '\r')
            *out++ = *c;
        else if (c >= skip_to && *c == '&' && !starts_reference(c))
            out = stpcpy(out, "&amp;");
        else if (c >= skip_to)
            *out++ = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    }
    return (Bytes){mended, (size_t)(out - mended)};
}

Xml *xml_load(Scope *scope, const char *path, Place named_at) {
    Scope *scratch = scope_child(scope);
    Xml *root = xml_parse(scope, path, file_read(scratch, path, MEGABYTES(LARGEST_FILE_MB), named_at));
    scope_destroy(scratch);
    return root;
}

Xml *xml_parse(Scope *scope, const char *path, Bytes bytes) {
    Scope *scratch = scope_child(scope);
    bytes = mend(scratch, encoding_decode(scratch, bytes, IN_FILE(path)));
    Loader loader = {.scope = scope, .path = path, .text = NEW(scratch, char, 2 * bytes.size)};
    loader.parser = XML_ParserCreate(NULL); // namespaces stay off: old OpenSim tags contain "::"
    if (!loader.parser)
        fail_run(scope, IN_FILE(path), "out of memory");
    scope_defer(scratch, release_parser, loader.parser);
    XML_SetUserData(loader.parser, &loader);
    XML_SetElementHandler(loader.parser, open_element, close_element);
    XML_SetCharacterDataHandler(loader.parser, add_text);
    XML_SetStartDoctypeDeclHandler(loader.parser, refuse_doctype);
    if (XML_Parse(loader.parser, bytes.data, (int)bytes.size, XML_TRUE) != XML_STATUS_OK) {
        enum XML_Error code = XML_GetErrorCode(loader.parser);
        if (code == XML_ERROR_ABORTED)
            fail(scope, here(&loader),
                 "the XML declares entities, nests more than %d deep or has more than %d elements; simplify "
                 "it",
                 DEEPEST, MOST_ELEMENTS);
        fail(scope, here(&loader), "not valid XML: %s; check that the file is whole, or save it again",
             XML_ErrorString(code));
    }
    scope_destroy(scratch);
    return loader.root;
}

const Xml *xml_first(const Xml *element) {
    return element ? element->first : NULL;
}

bool xml_is(const Xml *element, const char *tag) {
    return element && strcmp(element->tag, tag) == 0;
}

const Xml *xml_find(const Xml *element, const char *tag) {
    for (; element; element = element->defaults)
        for (const Xml *child = element->first; child; child = child->next)
            if (xml_is(child, tag))
                return child;
    return NULL;
}

const Xml *xml_child(const Xml *element, const char *tag) {
    Xml *child = (Xml *)xml_find(element, tag);
    if (child)
        child->read = true;
    return child;
}

void xml_settle(const Xml *element) {
    if (element)
        ((Xml *)element)->read = ((Xml *)element)->settled = true;
}

const Xml *xml_require(const Xml *element, const char *tag) {
    const Xml *child = xml_child(element, tag);
    if (!child)
        fail(element->scope, element->place, "<%s> has no <%s>; add one", element->tag, tag);
    return child;
}

const char *xml_attribute(const Xml *element, const char *name, const char *otherwise) {
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return otherwise;
}

double *xml_numbers(const Xml *element, int *count) {
    Scope *scope = element->scope;
    double *values = NULL;
    char *rest;
    *count = 0;
    for (char *word = strtok_r(scope_format(scope, "%s", element->text), SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        double *value = APPEND(scope, values, *count);
        if (text_ends(word, ","))
            word[strlen(word) - 1] = 0;
        if (text_starts(word + (*word == '-'), "inf"))
            *value = *word == '-' ? -INFINITY : INFINITY;
        else if (!text_number(word, value))
            fail(scope, element->place, "<%s> should hold numbers, not '%.40s'", element->tag, word);
    }
    return values;
}

const char *xml_text_or(const Xml *element, const char *tag, const char *otherwise) {
    const Xml *child = xml_child(element, tag);
    return child && *child->text ? child->text : otherwise;
}

bool xml_array(const Xml *element, const char *tag, double *values, int count) {
    const Xml *child = xml_child(element, tag);
    if (!child || !*child->text)
        return false;
    int found;
    const double *numbers = xml_numbers(child, &found);
    if (found != count)
        fail(child->scope, child->place, "<%s> should hold %d number%s but has %d", tag, count,
             count == 1 ? "" : "s", found);
    for (int i = 0; i < count; i++)
        values[i] = numbers[i];
    return true;
}

double xml_number_or(const Xml *element, const char *tag, double otherwise) {
    xml_array(element, tag, &otherwise, 1);
    return otherwise;
}

Vec3 xml_vec3_or(const Xml *element, const char *tag, Vec3 otherwise) {
    double values[3];
    return xml_array(element, tag, values, 3) ? vec_from(values) : otherwise;
}

bool xml_flag_or(const Xml *element, const char *tag, bool otherwise) {
    const Xml *child = xml_child(element, tag);
    if (!child || !*child->text)
        return otherwise;
    return choose_word(child->scope, child->text, WORDS("false", "true", "0", "1"), "truth value",
                       child->place) %
           2;
}

const char *xml_escape(Scope *scope, const char *text) {
    char *escaped = NEW(scope, char, 5 * strlen(text) + 1), *out = escaped;
    for (; *text; text++)
        if (strchr("<>&\"'", *text))
            out += snprintf(out, 6, "&#%d;", *text);
        else
            *out++ = *text;
    return escaped;
}
