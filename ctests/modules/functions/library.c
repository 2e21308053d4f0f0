/* Built several times, with other names for its functions. */
#ifndef OUTER
#define OUTER in_library
#define HIDDEN hidden
#endif

int OUTER(void);

static int HIDDEN(void)
{
    return 1;
}

int OUTER(void)
{
    return HIDDEN();
}
