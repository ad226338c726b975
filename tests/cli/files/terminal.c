// terminal.c: runs a command on a terminal, typing at it and waiting for its answers.
//
//     terminal COMMAND [TYPED AWAITED]...
//
// The transcript goes to stdout, and the exit status is the command's.
#include <poll.h>
#include <pty.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000 };

static char transcript[1 << 20];
static size_t length, seen;

static bool read_more(int terminal)
{
    if (poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1, PATIENCE_MS) != 1)
        return false;
    ssize_t count = read(terminal, transcript + length, sizeof transcript - length);
    if (count <= 0)
        return false;
    fwrite(transcript + length, 1, (size_t)count, stdout);
    length += (size_t)count;
    return true;
}

static bool await(int terminal, const char *text)
{
    const char *found;
    while (!(found = memmem(transcript + seen, length - seen, text, strlen(text))))
        if (!read_more(terminal))
            return false;
    seen = (size_t)(found - transcript) + strlen(text);
    return true;
}

int main(int argc, char **argv)
{
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 100});
    if (child == 0)
        execl(argv[1], argv[1], (char *)NULL);
    if (child <= 0) {
        perror(argv[1]);
        return 1;
    }
    for (int i = 2; i + 1 < argc; i += 2) {
        if (write(terminal, argv[i], strlen(argv[i])) < 0 || !await(terminal, argv[i + 1])) {
            fprintf(stderr, "\nterminal: step %d never showed: %s\n", i / 2, argv[i + 1]);
            return 1;
        }
    }
    while (read_more(terminal))
        continue;
    int status;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
