/* A call-heavy workload for function hooks: PNG and JPEG round trips through the stb libraries.
 * Prints the milliseconds of the fastest round, then each step's milliseconds over all rounds.
 * Exits 1 if an image does not survive the trip. */
#ifndef __clang_analyzer__ /* The libraries' code is not this project's to lint. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { SIDE = 384, BYTES = SIDE * SIDE * 3, CODEC_ROUNDS = 7, STEPS = 4, QUALITY = 90 };

static unsigned char image[BYTES], encoded[2 * BYTES];
static int encoded_size;

static void append(void *unused, void *data, int size)
{
    (void)unused;
    memcpy(encoded + encoded_size, data, (size_t)size);
    encoded_size += size;
}

/* Mean absolute error of the decoded image. */
static double decode_error(void)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    unsigned char *decoded =
        stbi_load_from_memory(encoded, encoded_size, &width, &height, &channels, 3);
    if (!decoded)
        return 255;
    double sum = 0;
    for (int i = 0; i < BYTES; i++)
        sum += abs(decoded[i] - image[i]);
    stbi_image_free(decoded);
    return sum / BYTES;
}

static int step_encode_png(void)
{
    encoded_size = 0;
    return stbi_write_png_to_func(append, NULL, SIDE, SIDE, 3, image, SIDE * 3);
}

static int step_decode_png(void)
{
    return decode_error() == 0;
}

static int step_encode_jpeg(void)
{
    encoded_size = 0;
    return stbi_write_jpg_to_func(append, NULL, SIDE, SIDE, 3, image, QUALITY);
}

static int step_decode_jpeg(void)
{
    return decode_error() < 8;
}

int main(void)
{
    static int (*const steps[STEPS])(void) = {step_encode_png, step_decode_png, step_encode_jpeg,
                                              step_decode_jpeg};
    for (int i = 0; i < BYTES;
         i++) // NOLINTNEXTLINE(cert-msc30-c,cert-msc50-cpp): any noise will do.
        image[i] = (unsigned char)((i / 3 % SIDE + i / 3 / SIDE) / 4 + i % 3 * 16 + rand() % 8);
    double best_ns = 1e30;
    double step_ns[STEPS] = {0};
    for (int round = 0; round < CODEC_ROUNDS; round++) {
        const double round_began = now_ns();
        for (int step = 0; step < STEPS; step++) {
            const double began = now_ns();
            if (!steps[step]())
                return 1;
            step_ns[step] += now_ns() - began;
        }
        best_ns = lesser(best_ns, now_ns() - round_began);
    }
    printf("%.3f", best_ns / 1e6);
    for (int step = 0; step < STEPS; step++)
        printf(" %.3f", step_ns[step] / 1e6);
    printf("\n");
    return 0;
}
