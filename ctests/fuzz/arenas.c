/* The reader of arenas. A file is nearly all zeros, so an input is a list of changes to the words
 * of "arena" that are near some data: three bytes for which, and eight to add to it. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "fuzz.h"
#include "io/raw/read.h"

enum { MOST_WORDS = 1 << 20, CHANGE_BYTES = 11 };

static uint64_t words[MOST_WORDS];
static uint32_t places[MOST_WORDS];
static size_t place_count;
static int file;

static void load(void)
{
    file = open("arena", O_RDWR);
    const ssize_t size = read(file, words, sizeof words);
    for (uint32_t i = 3; i + 3 < (size_t)size / sizeof *words; i++)
        if (words[i - 3] | words[i - 2] | words[i - 1] | words[i] | words[i + 1] | words[i + 2])
            places[place_count++] = i;
    REQUIRE(size > 0 && place_count > 0);
}

static void change(const uint8_t *data, size_t size, bool undoes)
{
    for (size_t at = 0; at + CHANGE_BYTES <= size; at += CHANGE_BYTES) {
        const uint32_t place =
            places[(size_t)(data[at] | data[at + 1] << 8 | data[at + 2] << 16) % place_count];
        uint64_t word = 0;
        memcpy(&word, data + at + 3, sizeof word);
        word = words[place] + (undoes ? 0 : word);
        REQUIRE(pwrite(file, &word, sizeof word, (off_t)(place * sizeof word)) == sizeof word);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct raw_file raw;
    struct profile profile = {0};
    struct positions positions = {0};
    if (place_count == 0)
        load();
    change(data, size, false);
    const bool is_read =
        raw_file_peek("arena", &raw) == RAW && !read_raw(&raw, &profile, &positions);
    change(data, size, true);
    REQUIRE(is_read || size >= CHANGE_BYTES);
    positions_annotate(&positions, &profile);
    exercise(&profile);
    positions_free(&positions);
    stint_profile_free(&profile);
    return 0;
}
