/* stopwatch REPORT OUTPUT COMMAND...: runs a command with its stdout in OUTPUT, and writes its
 * elapsed time, processor time and peak memory to REPORT as three doubles. It ends with the
 * command's status.
 *
 * A process inherits the peak memory of whoever starts it, so a small program has to. */
#define _GNU_SOURCE

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    if (argc < 4 || dup2(open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO) < 0)
        return 2;
    const double start = now();
    pid_t child;
    int status;
    struct rusage usage;
    if (posix_spawnp(&child, argv[3], NULL, NULL, argv + 3, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status))
        return 2;
    const double figures[] = {now() - start,
                              seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                              (double)usage.ru_maxrss * 1024};
    FILE *report = fopen(argv[1], "wb");
    if (!report)
        return 2;
    fwrite(figures, sizeof figures, 1, report);
    return fclose(report) == 0 ? WEXITSTATUS(status) : 2;
}
