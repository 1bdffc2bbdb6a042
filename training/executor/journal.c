// A record is a count, a checksum and the results. Each checksum goes on from the last, so that a record is
// good only in its own place.
#include "training/executor/journal.h"

#include "base/text.h"
#include "storage/output.h"

#include <fcntl.h>
#include <unistd.h>

struct Journal {
    Scope *scope;
    const char *path;
    int file;
    off_t at;
    uint64_t checksum;
};

typedef struct {
    uint64_t count, checksum;
} Header;

static void close_journal(void *journal) {
    close(((Journal *)journal)->file);
}

Journal *journal_open(Scope *scope, const char *path) {
    output_guard(scope, path);
    Journal *journal = NEW(scope, Journal, 1);
    *journal =
        (Journal){.scope = scope, .path = path, .file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
    if (journal->file < 0)
        cannot_write(journal->scope, journal->path);
    scope_defer(scope, close_journal, journal);
    return journal;
}

void journal_begin(Journal *journal, uint64_t key) {
    journal->at = 0;
    journal->checksum = key;
}

static void pass_record(Journal *journal, Header header, size_t size) {
    journal->at += (off_t)(sizeof header + header.count * size);
    journal->checksum = header.checksum;
}

int journal_read(Journal *journal, void *results, size_t size, int most) {
    Header header;
    if (pread(journal->file, &header, sizeof header, journal->at) != sizeof header ||
        header.count > (uint64_t)most ||
        pread(journal->file, results, header.count * size, journal->at + (off_t)sizeof header) !=
            (ssize_t)(header.count * size) ||
        hash_bytes(journal->checksum, results, header.count * size) != header.checksum)
        return 0;
    pass_record(journal, header, size);
    return (int)header.count;
}

static void write_at(const Journal *journal, const char *bytes, size_t size, off_t at) {
    for (ssize_t written; size; size -= (size_t)written, bytes += written, at += written)
        if ((written = pwrite(journal->file, bytes, size, at)) < 0)
            cannot_write(journal->scope, journal->path);
}

void journal_write(Journal *journal, const void *results, size_t size, int count) {
    Header header = {(uint64_t)count, hash_bytes(journal->checksum, results, (size_t)count * size)};
    if (ftruncate(journal->file, journal->at) != 0)
        cannot_write(journal->scope, journal->path);
    write_at(journal, (const char *)&header, sizeof header, journal->at);
    write_at(journal, results, (size_t)count * size, journal->at + (off_t)sizeof header);
    pass_record(journal, header, size);
}

void journal_flush(Journal *journal) {
    if (fdatasync(journal->file) != 0)
        cannot_write(journal->scope, journal->path);
}
