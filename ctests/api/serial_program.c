/* Run by serial.sh: a program as a user writes it, in the user's locale, on the real clock. */
#include <gptl.h>
#include <locale.h>
#include <stdio.h>
#include <time.h>

int main(void)
{
    setlocale(LC_ALL, "");
    GPTLinitialize();
    GPTLstart("nap");
    nanosleep(&(struct timespec){0, 1000000}, NULL);
    GPTLstop("nap");
    GPTLstartstop_val("given", 1234.5);
    GPTLstartstop_val("odd \"\\\n\xff</script>", 1);
    GPTLpr(0);
    GPTLpr_profile("timing.json");
    GPTLprint_memusage("tag");
    GPTLprint_rusage("tag");
    printf("own number: %.1f\n", 1.5);

    FILE *maps = fopen("/proc/self/maps", "r");
    for (int c = 0; maps && (c = getc(maps)) != EOF;)
        putchar(c);
    return GPTLnum_errors() + GPTLfinalize();
}
