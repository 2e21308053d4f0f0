/* Where reports go, and what happens when they cannot. */
#include "../support.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int entries_here(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    OK(lstat(path, &status));
    return status.st_mode;
}

static void a_file_is_replaced_whole_and_keeps_its_mode(void **state)
{
    char old[8] = "";
    write_file("out", "old");
    OK(chmod("out", 0640));
    const int reader = open("out", O_RDONLY);
    errno = EDOM;
    OK(GPTLpr_file("out"));
    assert_int_equal(errno, EDOM);
    assert_int_equal(read(reader, old, sizeof old - 1), 3);
    close(reader);
    assert_contains(file_text("out"), "Thread mapping:");
    assert_int_equal(mode_of("out") & 0777, 0640);
    assert_int_equal(entries_here(), 1);
}

static void a_link_is_followed_not_replaced(void **state)
{
    OK(mkdir("links", 0777));
    OK(symlink("../target", "links/out"));
    OK(GPTLpr_file("links/out"));
    assert_true(S_ISLNK(mode_of("links/out")));
    assert_contains(file_text("target"), "Stats for thread 0");
}

static void a_failure_names_the_file_and_the_report_goes_to_stderr(void **state)
{
    spend("precious", SECOND);
    FAILS(GPTLpr_file("no/such/folder"));
    assert_contains(messages(), "\n  precious        1     -       1.000");
    assert_contains(messages(),
                    "GPTL error: cannot write \"no/such/folder\": No such file or directory");
    FAILS(GPTLpr_profile("."));
    assert_contains(messages(), "{\"name\":\"precious\"");
    assert_int_equal(GPTLnum_errors(), 2);
}

static void a_write_cut_short_leaves_the_old_file(void **state)
{
    struct rlimit limit;
    write_file("out", "old");
    OK(getrlimit(RLIMIT_FSIZE, &limit));
    OK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}));
    const int result = GPTLpr_file("out");
    OK(setrlimit(RLIMIT_FSIZE, &limit));
    FAILS(result);
    assert_string_equal(file_text("out"), "old");
    assert_int_equal(entries_here(), 1);
}

static void *drain_fifo(void *text)
{
    FILE *fifo = fopen("fifo", "r");
    const size_t length = fread(text, 1, 8191, fifo);
    ((char *)text)[length] = '\0';
    fclose(fifo);
    return NULL;
}

static void a_pipe_is_written_in_place(void **state)
{
    static char text[8192];
    pthread_t reader;
    OK(mkfifo("fifo", 0600));
    OK(pthread_create(&reader, NULL, drain_fifo, text));
    OK(GPTLpr_file("fifo"));
    OK(pthread_join(reader, NULL));
    assert_contains(text, "Thread mapping:");
    assert_true(S_ISFIFO(mode_of("fifo")));
}

static void a_pipe_without_a_reader_neither_hangs_nor_kills(void **state)
{
    int ends[2];
    OK(mkfifo("fifo", 0600));
    FAILS(GPTLpr_file("fifo"));
    assert_contains(messages(), "cannot write \"fifo\"");

    OK(GPTLfinalize());
    OK(GPTLsetoption(GPTLdopr_memusage, 1));
    OK(GPTLinitialize());
    const int captured = dup(STDERR_FILENO);
    OK(pipe(ends));
    close(ends[0]);
    dup2(ends[1], STDERR_FILENO);
    const int logged = GPTLstart("first"); /* Its memory is logged. */
    const int result = GPTLpr_file("stderr");
    dup2(captured, STDERR_FILENO);
    close(captured);
    close(ends[1]);
    OK(logged);
    FAILS(result);
}

static void an_open_descriptor_is_appended_to(void **state)
{
    char path[32];
    write_file("log", "earlier\n");
    const int log = open("log", O_WRONLY | O_APPEND);
    snprintf(path, sizeof path, "/dev/fd/%d", log);
    OK(GPTLpr_file(path));
    close(log);
    assert_contains(file_text("log"), "earlier\nGPTL version info");
}

static void standard_error_can_be_asked_for(void **state)
{
    OK(GPTLpr(-1));
    OK(GPTLpr(1000000));
    OK(GPTLpr_file("stderr"));
    assert_int_equal(occurrences(messages(), "Thread mapping:"), 3);
    assert_int_equal(entries_here(), 0);
}

static void the_output_folder_takes_the_files_that_the_library_names(void **state)
{
    setenv("GPTL_OUTPUT_DIR", "results/today", 1);
    OK(GPTLinitialize());
    OK(mkdir("elsewhere", 0777));
    OK(chdir("elsewhere"));
    OK(GPTLpr(3));
    OK(GPTLpr_file("mine"));
    OK(access("../results/today/timing.000003", R_OK));
    OK(access("mine", R_OK));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_RUN(a_file_is_replaced_whole_and_keeps_its_mode),
        TEST_IN_RUN(a_link_is_followed_not_replaced),
        TEST_IN_RUN(a_failure_names_the_file_and_the_report_goes_to_stderr),
        TEST_IN_RUN(a_write_cut_short_leaves_the_old_file),
        TEST_IN_RUN(a_pipe_is_written_in_place),
        TEST_IN_RUN(a_pipe_without_a_reader_neither_hangs_nor_kills),
        TEST_IN_RUN(an_open_descriptor_is_appended_to),
        TEST_IN_RUN(standard_error_can_be_asked_for),
        TEST(the_output_folder_takes_the_files_that_the_library_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
