/* The ledger and the probe, on stored files of /proc and of both versions of control groups. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../../support.h"
#include "modules/health/ledger.h"

enum { MAIN = 100, OWN = 101, WORKER = 102, DESCRIPTOR = 200 };
#define GAP (10 * MS)
#define MIB (UINT64_C(1) << 20)

static struct ledger ledger;
static struct look look;
static struct thread_times times[8];
static const char *present_region;

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static PRINTF_LIKE(2, 3) void store(const char *name, const char *format, ...)
{
    char path[256];
    snprintf(path, sizeof path, ".%s", name);
    make_folders(path);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    fclose(file);
}

static const char *of_thread(int id, const char *file)
{
    static char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/%s", id, file);
    return path;
}

static void store_status(int id, const char *cpus, unsigned peak_mib)
{
    store(of_thread(id, "status"),
          "Name:\tapp\nVmPeak:\t %u kB\nVmHWM:\t  %u kB\nVmData:\t 1024 kB\nVmSwap:\t   8 kB\n"
          "Cpus_allowed:\tff\nCpus_allowed_list:\t%s\nMems_allowed_list:\t0\n",
          2048 * peak_mib, 1024 * peak_mib, cpus);
}

static void store_io(const char *path, unsigned read, unsigned written, unsigned calls,
                     unsigned stored)
{
    store(path,
          "rchar: %u\nwchar: %u\nsyscr: 0\nsyscw: %u\nread_bytes: 0\nwrite_bytes: %u\n"
          "cancelled_write_bytes: 7\n",
          read, written, calls, stored);
}

/* The thread's name has the characters that would mislead a careless reader. */
static void set_state(int id, char state, long call)
{
    store(of_thread(id, "stat"), "%d (a) R (b) %c 1 1 1 0 -1 4194304 106 0\n", id, state);
    store(of_thread(id, "syscall"), "%ld 0x%x 0x7ffd 0x1000 0x0 0x0 0x0 0x7ffc 0x7f1\n", call,
          DESCRIPTOR);
}

static void open_as(const char *target)
{
    char link[64];
    snprintf(link, sizeof link, "./proc/self/fd/%d", DESCRIPTOR);
    make_folders(link);
    unlink(link);
    OK(symlink(target, link));
}

static void gain(int id, uint64_t cpu_ns, uint64_t runqueue_ns)
{
    struct thread_times *own = &times[id - MAIN];
    *own = (struct thread_times){own->cpu + cpu_ns, own->runqueue + runqueue_ns};
    look.usage.cpu_ns += cpu_ns;
    look.main_cpu_ns += id == MAIN ? cpu_ns : 0;
    store(of_thread(id, "schedstat"), "%llu %llu 12\n", (unsigned long long)own->cpu,
          (unsigned long long)own->runqueue);
}

static void add_thread(int id, const char *cpus)
{
    gain(id, 1, 0);
    set_state(id, 'R', 0);
    store_status(id, cpus, 10);
}

static void end_thread(int id)
{
    OK(unlink(of_thread(id, "schedstat") + 1));
}

static bool is_own_thread(pid_t id)
{
    return id == OWN;
}

static const char *region_of(pid_t id)
{
    return id == MAIN ? present_region : "";
}

static void begin(void)
{
    memset(&ledger, 0, sizeof ledger);
    memset(times, 0, sizeof times);
    ledger.probe.root = ".";
    present_region = "output";
    look = (struct look){.ns = SECOND,
                         .main_thread = MAIN,
                         .caller = OWN,
                         .is_own_thread = is_own_thread,
                         .region_of = region_of};
    add_thread(MAIN, "0-1");
    add_thread(OWN, "0-7");
    gain(MAIN, 5 * SECOND, 3 * SECOND);
    store_io("/proc/self/io", 1000, 1000, 0, 0);
    stint_ledger_restart(&ledger, &look);
}

static void look_again(void)
{
    look.ns += GAP;
    stint_ledger_add(&ledger, &look);
}

/* The main thread computes for a fifth of each gap, and is found in a call at its end. */
static uint64_t blocked_in(char state, long call, const char *file, int looks)
{
    begin();
    open_as(file);
    set_state(MAIN, state, call);
    for (int i = 0; i < looks; i++) {
        gain(MAIN, 2 * MS, 0);
        look_again();
    }
    return ledger.record.rank.of[HEALTH_FILES];
}

#define assert_figure(figure, value) assert_int_equal(ledger.record.rank.of[HEALTH_##figure], value)
#define assert_text(which, value) \
    assert_string_equal(ledger.record.rank.text[HEALTH_##which], value)

static void the_librarys_threads_are_left_out(void **state)
{
    begin();
    gain(MAIN, 6 * MS, 4 * MS);
    gain(OWN, 3 * MS, 5 * MS);
    store_io(of_thread(OWN, "io"), 300, 50, 2, 0);
    struct stat file;
    OK(stat(of_thread(OWN, "io") + 1, &file));
    store_io("/proc/self/io", 1400 + (unsigned)file.st_size, 1250, 9, 0);
    look_again();
    assert_figure(WALL, GAP);
    assert_figure(CPU, 6 * MS);
    assert_figure(RUNQUEUE, 4 * MS);
    assert_figure(STARVED, 4 * MS);
    assert_figure(READ, 100);
    assert_figure(WRITTEN, 200);
    assert_figure(IO_CALLS, 5);
    assert_figure(THREADS, 1);
    assert_figure(CPUS, 2);
    assert_figure(PEAK, 10 * MIB);
    assert_figure(SWAPPED, 8192);
    assert_figure(MEMORY_LIMIT, UNKNOWN_FIGURE);
    assert_text(CPU_LIST, "0-1");
}

static void threads_that_wait_together_lose_the_time_once(void **state)
{
    begin();
    store_status(MAIN, "3", 10);
    for (int id = WORKER; id < WORKER + 4; id++)
        add_thread(id, id < WORKER + 3 ? "3" : "0-7");
    for (int i = 0; i < 4; i++) {
        gain(MAIN, GAP / 4, 3 * GAP / 4);
        for (int id = WORKER; id < WORKER + 3; id++)
            gain(id, GAP / 4 - (i == 0), 3 * GAP / 4);
        look_again();
    }
    assert_figure(RUNQUEUE, 12 * GAP);
    assert_in_range(ledger.record.rank.of[HEALTH_STARVED], 3 * GAP - 1, 3 * GAP);
    assert_figure(THREADS, 5);
    assert_figure(BUSY_THREADS, 4);
    assert_figure(PINNED_THREADS, 4);
    assert_text(CPU_LIST, "3");
}

static void a_wait_that_is_booked_late_counts_whole(void **state)
{
    begin();
    look_again();
    look_again();
    gain(MAIN, 5 * MS, 25 * MS);
    look_again();
    assert_figure(STARVED, 25 * MS);
    assert_figure(FILES, 0);
    gain(MAIN, 0, 25 * MS);
    look_again();
    assert_figure(STARVED, 35 * MS);
}

static void threads_that_have_exited_still_count(void **state)
{
    begin();
    add_thread(WORKER, "0-1");
    gain(WORKER, 4 * MS - 1, 6 * MS);
    look_again();
    gain(WORKER, 2 * MS, 0);
    end_thread(WORKER);
    look_again();
    assert_figure(CPU, 6 * MS);
    assert_figure(RUNQUEUE, 9 * MS);
    assert_figure(THREADS, 2);
}

static void only_files_count_as_files(void **state)
{
    assert_int_equal(blocked_in('S', SYS_read, "pipe:[77]", 5), 0);
    assert_int_equal(blocked_in('S', SYS_write, "socket:[77]", 5), 0);
    assert_int_equal(blocked_in('S', SYS_write, "/dev/pts/0", 5), 0);
    assert_int_equal(blocked_in('S', SYS_clock_nanosleep, "/data/a", 5), 0);
    assert_int_equal(blocked_in('S', SYS_openat, "/data/a", 5), 0);
    assert_int_equal(blocked_in('D', SYS_clone, "/data/a", 5), 0);
    assert_int_equal(blocked_in('D', -1, "/data/a", 5), 0);
    assert_int_equal(blocked_in('R', SYS_write, "/data/a", 5), 0);
    assert_int_equal(blocked_in('D', SYS_fsync, "/data/a", 2), 0);
    assert_int_equal(blocked_in('D', SYS_openat, "/data/a", 5), 40 * MS);
    assert_int_equal(blocked_in('S', SYS_write, "/lustre/a", 5), 40 * MS);
    assert_int_equal(blocked_in('D', SYS_fsync, "/data/a", 3), 24 * MS);
    assert_text(IO_CALL, "fsync");
    assert_text(IO_FILE, "/data/a");
    assert_text(IO_REGION, "output");
}

static void a_brief_wait_is_judged_by_the_counts(void **state)
{
    blocked_in('D', 0, "/data/a", 0);
    store(of_thread(MAIN, "syscall"), "running\n");
    for (unsigned i = 0; i < 8; i++) {
        store_io("/proc/self/io", 1000, 1000, 0, i < 4 ? 0 : 4096 * i);
        gain(MAIN, 2 * MS, 0);
        look_again();
    }
    assert_figure(FILES, 24 * MS);

    blocked_in('R', 0, "/data/a", 0);
    for (int i = 0; i < 3; i++) {
        look.usage.major_faults += i ? 500 : 10;
        gain(MAIN, 2 * MS, 0);
        look_again();
        assert_figure(PAGING, i < 2 ? 0 : 24 * MS);
    }
}

/* Each gap has 40 writes of so many bytes. Only the seventh look finds the thread blocked. */
static uint64_t seen_once_in(long call, unsigned bytes)
{
    blocked_in('R', 0, "/data/a", 0);
    for (unsigned i = 1; i <= 10; i++) {
        set_state(MAIN, i == 7 ? 'D' : 'R', call);
        store_io("/proc/self/io", 1000, 1000 + 40 * bytes * i, 40 * i, 40 * bytes * i);
        gain(MAIN, 2 * MS, 0);
        look_again();
    }
    return ledger.record.rank.of[HEALTH_FILES];
}

static void one_sighting_stands_while_the_writes_go_on(void **state)
{
    assert_int_equal(seen_once_in(SYS_futex, 4096), 0);
    assert_int_equal(seen_once_in(SYS_write, 80), 0);
    assert_int_equal(seen_once_in(SYS_write, 4096), 80 * MS);
    assert_text(IO_CALL, "write");
    assert_text(IO_REGION, "output");
}

static void places_are_named_only_if_they_have_most(void **state)
{
    static const char *const regions[] = {"one", "two", "three"};
    blocked_in('D', SYS_write, "/data/a", 0);
    for (int i = 0; i < 9; i++) {
        char file[128];
        snprintf(file, sizeof file, "/%080d/out%d.dat", 0, 7 * i);
        open_as(file);
        present_region = regions[i % 3];
        look_again();
    }
    assert_figure(FILES, 9 * GAP);
    assert_text(IO_REGION, "");
    assert_contains(ledger.record.rank.text[HEALTH_IO_FILE], "...000");
    assert_contains(ledger.record.rank.text[HEALTH_IO_FILE], "0/out0.dat");
}

static void a_writer_in_the_background_costs_nothing(void **state)
{
    for (uint64_t main_ns = 0; main_ns <= GAP; main_ns += GAP) {
        blocked_in('S', SYS_futex, "/data/a", 0);
        add_thread(WORKER, "0-1");
        set_state(WORKER, 'D', SYS_write);
        for (int i = 0; i < 5; i++) {
            gain(MAIN, main_ns, 0);
            look_again();
        }
        assert_figure(FILES, main_ns ? 0 : 4 * GAP);
    }
}

static void the_kernels_time_goes_to_files_only_with_evidence(void **state)
{
    blocked_in('R', 0, "/dev/shm/out", 0);
    for (unsigned i = 1; i <= 3; i++) {
        store("/proc/self/fdinfo/200", "pos:\t%u\nflags:\t0100001\n", i == 3 ? 20000 : 0);
        store_io("/proc/self/io", 1000, 1000 + 40000 * i, 5000 * i, i >= 2 ? 40000 : 0);
        gain(MAIN, GAP, 0);
        look.usage.system_ns += 8 * MS;
        look_again();
        assert_figure(FILES, i == 1 ? 0 : 4 * MS * i);
    }
    assert_figure(FILES_IN_KERNEL, 12 * MS);
    assert_text(IO_REGION, "output");
    assert_text(IO_FILE, "/dev/shm/out");
}

static void paging_and_faults_are_told_apart(void **state)
{
    blocked_in('D', -1, "/data/a", 0);
    for (int i = 0; i < 4; i++) {
        gain(MAIN, 3 * MS, 0);
        look.usage = (struct usage){look.usage.cpu_ns, look.usage.system_ns + 3 * MS,
                                    look.usage.minor_faults + 500, look.usage.major_faults + 9, 0};
        look_again();
    }
    assert_figure(PAGING, 28 * MS);
    assert_figure(MAJOR_FAULTS, 36);
    assert_figure(FAULTING, 4 * MS);
    assert_figure(FILES, 0);
}

static void version_2_has_its_limits_above_the_process(void **state)
{
    store("/proc/self/cgroup", "0::/slurm/job_7/step_0\n");
    store("/sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
    store("/sys/fs/cgroup/slurm/job_7/step_0/cpu.max", "max 100000\n");
    store("/sys/fs/cgroup/slurm/job_7/memory.max", "4000\n");
    store("/sys/fs/cgroup/slurm/job_7/memory.high", "2000\n");
    store("/sys/fs/cgroup/slurm/job_7/memory.stat", "anon_thp 5\nanon 1500\nfile 400\nshmem 90\n");
    store("/sys/fs/cgroup/slurm/memory.max", "8000\n");
    store("/sys/fs/cgroup/slurm/cpu.max", "150000 100000\n");
    store("/sys/fs/cgroup/slurm/cpu.stat", "nr_throttled 4\nthrottled_usec 1000\n");
    begin();
    store("/sys/fs/cgroup/slurm/cpu.stat", "nr_throttled 9\nthrottled_usec 8000\n");
    look.is_thorough = true;
    look_again();
    assert_figure(MEMORY_USED, 1590);
    assert_figure(MEMORY_LIMIT, 2000);
    assert_text(LIMITED_BY, "cgroup");
    assert_figure(QUOTA, 1500 * MS);
    assert_figure(THROTTLED, 7 * MS);
}

static void version_1_in_a_container_has_its_limits_at_the_top(void **state)
{
    store("/proc/self/cgroup",
          "5:cpuset:/x\n4:memory:/docker/a:b\n3:cpuacct,cpu:/docker/a\n0::/\n");
    store("/sys/fs/cgroup/memory/docker/memory.limit_in_bytes", "9223372036854771712\n");
    store("/sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n");
    store("/sys/fs/cgroup/memory/memory.stat",
          "rss 1\ntotal_rss_huge 2\ntotal_rss 300\ntotal_shmem 9\n");
    store("/sys/fs/cgroup/cpu/docker/cpu.cfs_quota_us", "-1\n");
    store("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "25000\n");
    store("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    begin();
    store("/sys/fs/cgroup/cpu/cpu.stat", "nr_periods 3\nthrottled_time 4321\n");
    look.is_thorough = true;
    look_again();
    assert_figure(MEMORY_USED, 309);
    assert_figure(QUOTA, 500 * MS);
    assert_figure(THROTTLED, 4321);

    store("/proc/meminfo", "MemTotal:  100 kB\nMemFree: 1 kB\nMemAvailable:   60 kB\n");
    look_again();
    assert_text(LIMITED_BY, "host");
    assert_figure(MEMORY_USED, 40960);
    look.data_limit = 2 * MIB;
    look_again();
    assert_text(LIMITED_BY, "data");
    look.address_limit = 21 * MIB;
    look_again();
    assert_text(LIMITED_BY, "address_space");
    assert_figure(MEMORY_USED, 20 * MIB);
}

static void without_proc_only_the_times_are_known(void **state)
{
    memset(&ledger, 0, sizeof ledger);
    ledger.probe.root = "./nothing";
    look = (struct look){.is_own_thread = is_own_thread};
    stint_ledger_restart(&ledger, &look);
    look.usage.cpu_ns = MS;
    look_again();
    assert_figure(CPU, MS);
    assert_figure(RUNQUEUE, UNKNOWN_FIGURE);
    assert_figure(READ, UNKNOWN_FIGURE);
    assert_figure(THREADS, UNKNOWN_FIGURE);
}

static void steps_get_their_own_gains(void **state)
{
    const struct health_steps *steps = &ledger.record.steps;
    begin();
    for (uint64_t i = 1; i <= 4; i++) {
        gain(MAIN, i * MS, 0);
        look.is_at_end_of_step = i % 2 == 0;
        look.steps = i / 2;
        look_again();
    }
    assert_int_equal(steps->bins[0][HEALTH_CPU], 3 * MS);
    assert_int_equal(steps->bins[1][HEALTH_CPU], 7 * MS);

    /* A look in step 202 shares its gains among the 200 steps since the last. */
    look.is_at_end_of_step = false;
    look.steps = 201;
    gain(MAIN, 2 * MS, 0);
    look_again();
    assert_int_equal(stint_health_bin_count(steps), 51);
    assert_int_equal(stint_health_bin_span(steps, 50).first, 198);
    assert_int_equal(steps->bins[0][HEALTH_CPU], 3 * MS);
    assert_int_equal(steps->bins[1][HEALTH_CPU], 7 * MS + 30000);
    assert_int_equal(steps->bins[50][HEALTH_CPU], 40000);
    assert_int_equal(steps->bins[50][HEALTH_PEAK], 10 * MIB);
}

/* After a run of some seconds, the main thread has these times in the next 100 ms. */
static void glance_after(uint64_t seconds, uint64_t cpu_ms, uint64_t runqueue_ms)
{
    begin();
    look.thread_count = 2;
    look.usage.peak_bytes = 64 * MIB;
    look.ns += seconds * SECOND;
    gain(MAIN, seconds * SECOND, 0);
    stint_ledger_add(&ledger, &look);
    look.ns += 100 * MS;
    gain(MAIN, cpu_ms * MS, runqueue_ms * MS);
}

static bool can_wait(void)
{
    return stint_ledger_glance(&ledger, &look) == CALM;
}

static void a_look_is_left_out_only_while_the_process_just_computes(void **state)
{
    glance_after(1, 100, 0);
    assert_int_equal(stint_ledger_glance(&ledger, &look), CALM_BUT_DUE);
    glance_after(2, 97, 0);
    assert_false(can_wait());
    glance_after(2, 50, 47);
    assert_false(can_wait());
    glance_after(2, 50, 49);
    assert_true(can_wait());
    look_again();
    assert_figure(RUNQUEUE, 49 * MS);

    /* It was blocked for a twentieth of the run, though not lately. */
    glance_after(2, 0, 0);
    look_again();
    assert_false(can_wait());

    glance_after(100, 99, 0);
    look.usage.system_ns += 50 * MS;
    look.usage.peak_bytes += MIB;
    assert_true(can_wait());
    const struct look calm = look;
    uint64_t *const changes[] = {&look.usage.peak_bytes, &look.usage.major_faults,
                                 &look.address_limit, &look.data_limit};
    for (size_t i = 0; i < COUNT_OF(changes); i++, look = calm) {
        ++*changes[i];
        assert_false(can_wait());
    }
    look.thread_count++;
    assert_false(can_wait());
    look = calm;
    store_io("/proc/self/io", 1000, 9000, 1000, 0);
    assert_false(can_wait());

    glance_after(100, 1000, 0);
    assert_true(can_wait());
    look.ns += 900 * MS;
    assert_false(can_wait());

    glance_after(100, 100, 0);
    add_thread(WORKER, "0-1");
    look_again();
    end_thread(WORKER);
    look_again();
    assert_false(can_wait());
    look_again();
    assert_true(can_wait());
}

static void lists_of_processors_are_cut_whole(void **state)
{
    struct processors set = {0};
    char list[10];
    stint_processors_add(&set, "0-2,5,100-101\nNext: 9");
    assert_int_equal(stint_processors_list(&set, list, sizeof list), 6);
    assert_string_equal(list, "0-2,5");
    assert_int_equal(stint_processors_in_both("0-3,8-11,20", "2-9,20,21"), 5);
    assert_int_equal(stint_processors_in_both("0-99999999999", "1"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_librarys_threads_are_left_out),
        TEST(threads_that_wait_together_lose_the_time_once),
        TEST(a_wait_that_is_booked_late_counts_whole),
        TEST(threads_that_have_exited_still_count),
        TEST(only_files_count_as_files),
        TEST(a_brief_wait_is_judged_by_the_counts),
        TEST(one_sighting_stands_while_the_writes_go_on),
        TEST(places_are_named_only_if_they_have_most),
        TEST(a_writer_in_the_background_costs_nothing),
        TEST(the_kernels_time_goes_to_files_only_with_evidence),
        TEST(paging_and_faults_are_told_apart),
        TEST(version_2_has_its_limits_above_the_process),
        TEST(version_1_in_a_container_has_its_limits_at_the_top),
        TEST(without_proc_only_the_times_are_known),
        TEST(steps_get_their_own_gains),
        TEST(a_look_is_left_out_only_while_the_process_just_computes),
        TEST(lists_of_processors_are_cut_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
