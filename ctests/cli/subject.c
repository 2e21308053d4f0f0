/* A program to profile. Its first argument says what it does. */
#include <gptl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void awkward_names(void)
{
    static const char *const names[] = {"</script><img src=x onerror=\"document.title='run'\">",
                                        "<!--<script>",
                                        "=cmd()",
                                        "say \"so\", 'twice'",
                                        "a;b 7",
                                        "two\nlines",
                                        "\033[31mred",
                                        "bad\377byte",
                                        "bad\376byte",
                                        "back\\slash",
                                        "{{script}}",
                                        "caf\303\251 %s%n"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        GPTLstartstop_val(names[i], 1.0 + (double)i);
}

/* A hundred paths for each outer region. */
static void many_paths(long count)
{
    for (long i = 0; i < count / 100; i++) {
        char outer[32];
        char inner[32];
        snprintf(outer, sizeof outer, "outer_%ld", i);
        GPTLstart(outer);
        for (int k = 0; k < 99; k++) {
            snprintf(inner, sizeof inner, "inner_%d", k);
            GPTLstart(inner);
            GPTLstop(inner);
        }
        GPTLstop(outer);
    }
}

/* It outlives its parent, so it would have the last word. */
static void start_child(char *program, int will_exec)
{
    int ends[2];
    char byte = 0;
    if (pipe(ends) != 0 || fork() != 0)
        return;
    close(ends[1]);
    if (read(ends[0], &byte, 1) == 0 && will_exec)
        execl(program, program, "child", (char *)NULL);
    GPTLstartstop_val("child", 1);
    exit(0);
}

int main(int argc, char **argv)
{
    const char *what = argc > 1 ? argv[1] : "";
    GPTLinitialize();
    if (strcmp(what, "names") == 0)
        awkward_names();
    else if (strcmp(what, "many") == 0 && argc > 2)
        many_paths(strtol(argv[2], NULL, 10));
    else
        GPTLstartstop_val(what, 2);
    if (strcmp(what, "fork") == 0 || strcmp(what, "spawn") == 0)
        start_child(argv[0], strcmp(what, "spawn") == 0);
    return getenv("PROFILE") ? GPTLpr_profile(getenv("PROFILE")) : 0;
}
