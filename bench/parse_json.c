/* Reads files and has YAJL make its own tree of each: what a report's time is set against.
 * usage: parse_json FILE... */
#include <stdio.h>
#include <yajl/yajl_tree.h>

int main(int argc, char **argv)
{
    char *text = NULL;
    size_t size = 0;
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "r");
        if (!file)
            return 1;
        const ssize_t length = getdelim(&text, &size, '\0', file);
        fclose(file);
        yajl_val tree = length < 0 ? NULL : yajl_tree_parse(text, NULL, 0);
        if (!tree)
            return 1;
        if (i + 1 < argc)
            yajl_tree_free(tree);
    }
    return argc < 2;
}
