#define _GNU_SOURCE

#include "base/threads.h"

#include <stdbool.h>

typedef struct task {
    void (*run)(unsigned number, void *shared);
    void *shared;
    unsigned number;
} task;

#if defined(__wasm__)

typedef int thread;

unsigned wk_core_count(void)
{
    return 1;
}

static bool start(thread *started, task *work)
{
    (void)started, (void)work;
    return false;
}

static void join(thread running)
{
    (void)running;
}

#elif defined(_WIN32)

#include <process.h>
#include <windows.h>

typedef HANDLE thread;

unsigned wk_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall enter(void *argument)
{
    const task *work = argument;
    work->run(work->number, work->shared);
    return 0;
}

static bool start(thread *started, task *work)
{
    *started = (HANDLE)_beginthreadex(NULL, 0, enter, work, 0, NULL);
    return *started != NULL;
}

static void join(thread running)
{
    WaitForSingleObject(running, INFINITE);
    CloseHandle(running);
}

#else

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

typedef pthread_t thread;

unsigned wk_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

static void *enter(void *argument)
{
    const task *work = argument;
    work->run(work->number, work->shared);
    return NULL;
}

/* Linux often queues a new thread behind its maker while other cores are idle, and takes
 * milliseconds to move it: as long as many jobs last. This moves it at once, and pins nothing. */
static void move_to_another_core(thread started)
{
#ifdef __linux__
    cpu_set_t allowed;
    const int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(started, sizeof others, &others) == 0)
        pthread_setaffinity_np(started, sizeof allowed, &allowed);
#else
    (void)started;
#endif
}

static bool start(thread *started, task *work)
{
    if (pthread_create(started, NULL, enter, work) != 0)
        return false;
    move_to_another_core(*started);
    return true;
}

static void join(thread running)
{
    pthread_join(running, NULL);
}

#endif

void wk_run_threads(unsigned count, void (*run)(unsigned number, void *shared), void *shared)
{
    thread threads[WK_MOST_THREADS];
    task tasks[WK_MOST_THREADS];
    unsigned started = 1;
    for (; started < count && started < WK_MOST_THREADS; started++) {
        tasks[started] = (task){run, shared, started};
        if (!start(&threads[started], &tasks[started]))
            break;
    }
    run(0, shared);
    while (--started > 0)
        join(threads[started]);
}
