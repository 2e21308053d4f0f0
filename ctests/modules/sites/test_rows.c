/* Which frame of a site is its caller, how lists of sites merge, and the finding on transfer. */
#include "../../support.h"

#include "modules/mpi/traffic.h"
#include "modules/mpi/transfer.h"
#include "modules/sites/rows.h"
#include "session/capture.h"

/* A chain is the frames of a site, innermost first, as "function:line<function:line". */
struct example {
    const char *call, *chain;
    uint64_t calls, total_ms, wait_ms, message_bytes;
};

enum { MOST_EXAMPLES = 8 };

static char text[1024];

static void add_site(struct profile *profile, const struct example *example)
{
    char sources[128];
    char functions[128];
    const uint64_t messages = example->message_bytes ? example->calls : 0;
    struct listed_site site = {.call = "",
                               .figures = {.calls = example->calls,
                                           .total_ns = (stint_wide)example->total_ms * MS,
                                           .wait_ns = (stint_wide)example->wait_ms * MS,
                                           .bytes = {(stint_wide)messages * example->message_bytes},
                                           .messages = {messages}}};
    snprintf(sources, sizeof sources, "%s", example->chain);
    for (char *frame = strtok(sources, "<"); frame; frame = strtok(NULL, "<")) {
        char *function =
            strcpy(functions + (frame - sources), frame); // NOLINT: it has the same room.
        *strrchr(function, ':') = '\0';
        site.frames[site.frame_count++] = (struct site_frame){function, frame, ""};
    }
    struct site_list *list = stint_site_list_of(&site, 1);
    for (struct row *path = profile->paths.rows; path < profile->paths.rows + profile->paths.count;
         path++)
        if (strcmp(stint_path_name(profile, path), example->call) == 0)
            assert_true(stint_section_add(&path->sections, SITES_SECTION, list));
    free(list);
}

/* Makes the profile of a run of ten seconds with these sites, which end with a zeroed one. */
static struct profile profile_with(const struct example *examples)
{
    static struct mpi_function functions[MOST_EXAMPLES];
    struct profile profile;
    uint64_t left_ms = 10000;
    OK(GPTLinitialize());
    OK(GPTLstart("run"));
    for (size_t i = 0; examples[i].call; i++) {
        functions[i] = (struct mpi_function){examples[i].call, 0};
        struct traffic *entered = stint_call_enter(&functions[i], NO_ORIGIN);
        pass(examples[i].total_ms * MS);
        stint_call_leave(&functions[i], entered);
        left_ms -= examples[i].total_ms;
    }
    pass(left_ms * MS);
    OK(GPTLstop("run"));
    OK(stint_capture_profile(0, &profile));
    OK(GPTLfinalize());
    for (uint32_t i = 0; i < profile.paths.count; i++) {
        stint_sections_free(profile.paths.rows[i].sections);
        profile.paths.rows[i].sections = NULL;
    }
    for (size_t i = 0; examples[i].call; i++)
        add_site(&profile, &examples[i]);
    return profile;
}

static const char *callers_of(const char *call, const char *const *chains)
{
    struct example examples[MOST_EXAMPLES] = {{0}};
    struct site_rows rows;
    for (size_t i = 0; chains[i]; i++)
        examples[i] = (struct example){.call = call, .chain = chains[i], .calls = 1};
    struct profile profile = profile_with(examples);
    assert_true(stint_site_rows(&profile, &rows));
    FILE *out = fmemopen(text, sizeof text, "w");
    for (const struct site_row *row = rows.all; row < rows.all + rows.count; row++)
        fprintf(out, "%s(%s)x%d ", row->caller.source, row->via, (int)row->figures.calls);
    fclose(out);
    free(rows.all);
    stint_profile_free(&profile);
    return text;
}

#define CALLERS_ARE(wanted, ...) \
    assert_string_equal(callers_of("MPI_Allreduce", (const char *[]){__VA_ARGS__, NULL}), wanted)

static void a_layer_gives_way_to_its_users(void **state)
{
    CALLERS_ARE("a:1(gmx_sumd)x1 a:2(gmx_sumd)x1 ", "gmx_sumd:9<a:1<main:1",
                "gmx_sumd:9<a:2<main:1");
    CALLERS_ARE("a:1(mp::mp_sum_rv)x1 ", "reduce_base:9<mp::mp_sum_rv:5<a:1<main:1");
    CALLERS_ARE("a:1(ddMaxOf)x1 a:2(ddMaxOf)x1 ", "ddMaxOf:9<a:1", "ddMaxOf:9<a:2");
    /* This one's name says nothing, but it would hide all the sites. */
    CALLERS_ARE("a:1(combine)x2 b:1(combine)x1 ", "combine:9<a:1<main:1", "combine:9<a:1<other:1",
                "combine:9<b:1<main:2");
}

static void a_stripped_layer_is_known_by_its_callers(void **state)
{
    CALLERS_ARE("x+0x3:1(x+0x2)x1 x+0x4:1(x+0x2)x1 ", "x+0x1:9<x+0x2:5<x+0x3:1<x+0x5:1",
                "x+0x1:9<x+0x2:5<x+0x4:1<x+0x5:2");
    CALLERS_ARE("x+0x1:9()x1 ", "x+0x1:9<x+0x2:5<x+0x3:1");
}

static void a_function_that_does_work_is_the_caller(void **state)
{
    CALLERS_ARE("dot:9()x2 ", "dot:9<cg:1<main:1", "dot:9<cg:2<main:1");
    CALLERS_ARE("sum_energy:9()x1 ", "sum_energy:9<step:1<main:1");
    CALLERS_ARE("c:1()x1 d:1()x1 e:1()x1 thermo:9()x2 ", "thermo:9<a:1", "thermo:9<b:1", "c:1",
                "d:1", "e:1");
    CALLERS_ARE("()x1 ", "");
}

static void a_full_list_does_not_depend_on_the_order_of_merging(void **state)
{
    enum { PARTS = 3, EACH = MAX_SITES / 2 };
    static struct listed_site sites[EACH];
    static char names[EACH][16];
    struct section_list *sums[2] = {NULL, NULL};
    struct site_list *parts[PARTS];
    for (int part = 0; part < PARTS; part++) {
        for (int i = 0; i < EACH; i++) {
            snprintf(names[i], sizeof names[i], "f%d", i * PARTS + part);
            sites[i] = (struct listed_site){"", 0, {.calls = 1}, 1, {{names[i], "", ""}}};
        }
        parts[part] = stint_site_list_of(sites, EACH);
    }
    for (int part = 0; part < PARTS; part++)
        assert_true(stint_section_add(&sums[0], SITES_SECTION, parts[part]) &&
                    stint_section_add(&sums[1], SITES_SECTION, parts[PARTS - 1 - part]));
    const struct site_list *first = sums[0]->data;
    const struct site_list *second = sums[1]->data;
    assert_int_equal(first->count, MAX_SITES + 1);
    assert_int_equal(second->count, MAX_SITES + 1);
    assert_int_equal(first->all[0].figures.calls, EACH);
    for (size_t i = 1; i < first->count; i++)
        assert_string_equal(first->all[i].frames[0].function, second->all[i].frames[0].function);
    for (int part = 0; part < PARTS; part++)
        free(parts[part]);
    stint_sections_free(sums[0]);
    stint_sections_free(sums[1]);
}

static const char *findings_on(bool has_waiting, const struct example *examples)
{
    struct profile profile = profile_with(examples);
    struct diagnosis diagnosis;
    profile.total[TOTAL_RANKS_WITH_WAITING] = has_waiting;
    assert_true(stint_diagnosis_open(&diagnosis, &profile));
    stint_find_transfer(&diagnosis);
    assert_true(stint_diagnosis_rank(&diagnosis));
    FILE *out = fmemopen(text, sizeof text, "w");
    *text = '\0';
    for (const struct finding *one = diagnosis.findings; one < diagnosis.findings + diagnosis.count;
         one++)
        fprintf(out, "%s|%s|%s|%.1f|%s\n", stint_finding_word(one->kind), one->region,
                one->function, one->ns / 1e9, one->text);
    fclose(out);
    stint_diagnosis_free(&diagnosis);
    stint_profile_free(&profile);
    return text;
}

#define FINDINGS(...) findings_on(true, (const struct example[]){__VA_ARGS__, {0}})

static void transfer_names_the_call_the_site_and_the_size(void **state)
{
    assert_string_equal(
        FINDINGS({"MPI_Alltoall", "fft:12", 100, 4000, 1000, 8000000},
                 {"MPI_Allreduce", "dot:5", 100, 4500, 3500, 8}),
        "transfer|run|fft|4.0|Apart from waiting, MPI takes 4.00 s (40% of the run), 75% of it in "
        "MPI_Alltoall from fft (fft:12), within run: 100 calls a rank, with messages of 8.00 MB on "
        "average. Such messages cost mostly bandwidth: send less, or overlap them with "
        "computing.\n");
    assert_contains(FINDINGS({"MPI_Sendrecv", "halo:1", 1000000, 3000, 0, 8}), "mostly latency");
    assert_contains(text, "Part of this may be ranks that wait");
    assert_contains(FINDINGS({"MPI_Barrier", "step:1", 1000000, 3000, 0, 0}), "the barriers");
    assert_contains(FINDINGS({"MPI_Comm_dup", "step:1", 1000, 3000, 0, 0}), "once, and keep it");
    assert_contains(FINDINGS({"MPI_File_write", "save:1", 1000, 3000, 0, 8}), "write less often");
}

static void a_wait_has_the_messages_of_the_nearest_posts(void **state)
{
    assert_contains(FINDINGS({"MPI_Waitall", "halo:3", 100, 3000, 0, 0},
                             {"MPI_Isend", "halo:1", 100, 0, 0, 20000000},
                             {"MPI_Isend", "other:1", 900, 0, 0, 8}),
                    "in MPI_Waitall from halo (halo:3), within run: 100 calls a rank, with "
                    "messages of 20.0 MB");
}

static void waiting_is_never_called_transfer(void **state)
{
    const struct example unsplit[] = {{"MPI_Alltoall", "fft:12", 100, 4000, 0, 8000000}, {0}};
    assert_string_equal(findings_on(false, unsplit), "");
    assert_string_equal(FINDINGS({"MPI_Allreduce", "dot:5", 100, 8000, 7950, 8}), "");
    assert_string_equal(FINDINGS({"MPI_Finalize", "main:5", 1, 4000, 0, 0},
                                 {"sync_Bcast", "main:4", 1, 4000, 0, 0}),
                        "");
    assert_string_equal(FINDINGS({"MPI_Recv", "halo:1", 100, 1000, 0, 8}), "");

    assert_contains(
        FINDINGS({"MPI_Recv", "halo:1", 100, 4000, 0, 8}),
        "imbalance|run|halo|4.0|Some MPI calls take 4.00 s (40% of the run) in MPI_Recv");
    assert_lacks(text, "transfer");
    assert_contains(FINDINGS({"MPI_Test", "poll:2", 50000000, 4000, 0, 0},
                             {"MPI_Irecv", "poll:1", 100, 0, 0, 8}),
                    "imbalance|");
    assert_lacks(text, "transfer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_layer_gives_way_to_its_users),
        TEST(a_stripped_layer_is_known_by_its_callers),
        TEST(a_function_that_does_work_is_the_caller),
        TEST(a_full_list_does_not_depend_on_the_order_of_merging),
        TEST(transfer_names_the_call_the_site_and_the_size),
        TEST(a_wait_has_the_messages_of_the_nearest_posts),
        TEST(waiting_is_never_called_transfer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
