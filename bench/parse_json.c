/* Reads a file and has YAJL make its own tree of it: what a report's time is set against.
 * usage: parse_json FILE */
#include <stdio.h>
#include <yajl/yajl_tree.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file)
        return 1;
    char *text = NULL;
    size_t size = 0;
    const ssize_t length = getdelim(&text, &size, '\0', file);
    fclose(file);
    return length < 0 || !yajl_tree_parse(text, NULL, 0);
}
