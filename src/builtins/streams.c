// streams.c: files, the standard streams and the clock.
//
// Streams go through C's stdio, so that the program's output stays in order with that of kernels and
// of C code. A `file` is a FILE* held in an Int, where 0, 1 and 2 stand for the standard streams:
// the library's image can then hold `stdout` without holding an address.
#include "builtins/arguments.h"
#include "builtins/builtins.h"
#include "builtins/text.h"
#include "vm/vm.h"

#include <errno.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <time.h>

static FILE *file_of(Value file)
{
    FILE *const standard[] = {stdin, stdout, stderr};
    return file.bits < 3 ? standard[file.bits] : file.pointer;
}

// A terminal sees everything at once. A pipe or file sees the lines of a slow program as they are
// written, and those of a fast one in blocks.
static bool stdout_is_due(Bytes written)
{
    static _Thread_local struct timespec last;
    if (__flbf(stdout))
        return true;
    if (written.length == 0 || written.data[written.length - 1] != '\n')
        return false;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    bool has_ticked = now.tv_nsec != last.tv_nsec || now.tv_sec != last.tv_sec;
    last = now;
    return has_ticked;
}

static Value write_bytes(Context *cx, FILE *file, Bytes bytes)
{
    if (file == stderr)
        fflush(stdout);
    size_t length = (size_t)bytes.length;
    if ((length && fwrite(bytes.data, 1, length, file) != length) ||
        (file == stdout && stdout_is_due(bytes) && fflush(file) != 0))
        return value_int(cx, -errno);
    return value_int(cx, bytes.length);
}

// file_write(file, text) or file_write(file, pointer, length): the bytes written, or minus the error number.
static Value file_write(Context *cx, const Value *args, int count)
{
    Bytes bytes;
    if (count == 3)
        bytes = (Bytes){args[1].pointer, args[2].integer};
    else if (!bytes_of(cx, args[1], &bytes))
        return NO_VALUE;
    return write_bytes(cx, file_of(args[0]), bytes);
}

// A prompt must be visible before its answer is awaited, and a file may have grown since its end was seen.
static FILE *begin_reading(Value handle)
{
    FILE *file = file_of(handle);
    if (file == stdin)
        fflush(stdout);
    clearerr(file);
    return file;
}

// Minus the error number, unless it was Ctrl-C that ended the wait.
static Value read_failure(Context *cx)
{
    int number = errno;
    return number == EINTR && !vm_attend(cx) ? NO_VALUE : value_int(cx, -number);
}

// file_read(file, pointer, length): the bytes read, fewer only at the end; or minus the error number.
static Value file_read(Context *cx, const Value *args, int count)
{
    (void)count;
    FILE *file = begin_reading(args[0]);
    size_t length = fread(args[1].pointer, 1, (size_t)args[2].integer, file);
    return ferror(file) ? read_failure(cx) : value_int(cx, (int64_t)length);
}

// file_byte(file, consume::Bool): the next byte; 256 at the end; or minus the error number.
static Value file_byte(Context *cx, const Value *args, int count)
{
    (void)count;
    FILE *file = begin_reading(args[0]);
    int byte = getc(file);
    if (byte == EOF)
        return ferror(file) ? read_failure(cx) : value_int(cx, 256);
    return value_int(cx, args[1].bits ? byte : ungetc(byte, file));
}

// file_read_through(file, delimiter::UInt8): a String up to and with the delimiter, or minus the error number.
static Value file_read_through(Context *cx, const Value *args, int count)
{
    (void)count;
    FILE *file = begin_reading(args[0]);
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = getdelim(&line, &capacity, (int)args[1].bits, file);
    bool has_failed = ferror(file) || (length < 0 && !feof(file)); // a lack of memory sets neither
    Value result = has_failed ? read_failure(cx) : string_new(cx, line, (size_t)MAX_OF(length, 0));
    free(line);
    return result;
}

// file_pointer(file): the FILE* as an Int.
static Value file_pointer(Context *cx, const Value *args, int count)
{
    (void)count;
    return value_int(cx, (int64_t)(intptr_t)file_of(args[0]));
}

static void close_file(void *file)
{
    if (file)
        fclose(file);
}

// file_owner(pointer): a Resource that closes this FILE* when it dies, unless its handle has been cleared.
static Value file_owner(Context *cx, const Value *args, int count)
{
    (void)count;
    return resource_new(cx, close_file, args[0].pointer);
}

// clock_nanoseconds(is_calendar::Bool): since 1970, or else on a clock that is never set.
static Value clock_nanoseconds(Context *cx, const Value *args, int count)
{
    (void)count;
    struct timespec now;
    clock_gettime(args[0].bits ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now);
    return value_int(cx, now.tv_sec * INT64_C(1000000000) + now.tv_nsec);
}

void streams_builtins_register(Context *cx)
{
    enum { EFFECTS = FX_THROWS | FX_READS | FX_WRITES };
    static const Builtin builtins[] = {
        {"file_write", file_write, 2, 3, EFFECTS, "Int64", 0},
        {"file_read", file_read, 3, 3, EFFECTS, "Int64", 0},
        {"file_byte", file_byte, 2, 2, EFFECTS, "Int64", 0},
        {"file_read_through", file_read_through, 2, 2, EFFECTS, NULL, 0},
        {"clock_nanoseconds", clock_nanoseconds, 1, 1, FX_READS | FX_WRITES, "Int64", 0},
        {"file_pointer", file_pointer, 1, 1, FX_READS, "Int64", 0},
        {"file_owner", file_owner, 1, 1, EFFECTS | FX_ALLOCATES, "Resource", 0},
    };
    builtins_register(cx, builtins, COUNT_OF(builtins));
}
