/* Demangles Fortran's symbols, and C++'s with its library if there is one, and parses the resulting
 * names. */
#include "format/demangle.h"

#include <ctype.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/loader.h"
#include "base/text.h"

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"
#define ANONYMOUS "(anonymous namespace)::"

static char *(*demangle)(const char *symbol, char *buffer, size_t *size, int *status);

/* A static program can load nothing, and has this only if its own C++ library brought it. */
extern char *linked_demangler(const char *symbol, char *buffer, size_t *size,
                              int *status) __asm__("__cxa_demangle") __attribute__((weak));

static void find_demangler(void)
{
    if (stint_is_static_program()) {
        demangle = linked_demangler;
        return;
    }
    void *symbol = dlsym(RTLD_DEFAULT, "__cxa_demangle");
    void *library = symbol ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_LOCAL);
    *(void **)&demangle = library ? dlsym(library, "__cxa_demangle") : symbol;
}

char *stint_demangle_cxx(const char *symbol)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int status = 0;
    if (strncmp(symbol, "_Z", 2) != 0)
        return NULL; /* The demangler would take a function called "f" for the type float. */
    pthread_once(&once, find_demangler);
    return demangle ? demangle(symbol, NULL, NULL, &status) : NULL;
}

static char *joined(const char *module, const char *module_end, const char *procedure,
                    size_t length)
{
    char *name = NULL;
    return asprintf(&name, "%.*s::%.*s", (int)(module_end - module), module, (int)length,
                    procedure) < 0
               ? NULL
               : name;
}

/* gfortran spells a module's procedure __module_MOD_procedure. */
static char *from_gfortran(const char *symbol)
{
    const char *mark = strncmp(symbol, "__", 2) == 0 ? strstr(symbol + 2, "_MOD_") : NULL;
    const char *procedure = mark ? mark + strlen("_MOD_") : NULL;
    return mark ? joined(symbol + 2, mark, procedure, strlen(procedure)) : NULL;
}

/* Intel's compilers spell it module_mp_procedure_. Either name may hold that mark too. The last
 * one is taken, since weather models have many modules such as module_mp_thompson. */
static char *from_intel(const char *symbol)
{
    const size_t length = strlen(symbol);
    const char *mark = NULL;
    if (!islower((unsigned char)*symbol) || symbol[length - 1] != '_')
        return NULL;
    for (const char *at = symbol;
         (at = strstr(at, "_mp_")) && at + strlen("_mp_") < symbol + length - 1;
         at += strlen("_mp_"))
        mark = at;
    const char *procedure = mark ? mark + strlen("_mp_") : NULL;
    return mark ? joined(symbol, mark, procedure, strlen(procedure) - 1) : NULL;
}

/* flang puts a capital before each scope, which is in lower case: _QMmoduleFhostPprocedure. The
 * main program's scope has no name. */
static char *from_flang(const char *symbol)
{
    const char *last = strncmp(symbol, "_Q", 2) == 0 ? strrchr(symbol, 'P') : NULL;
    if (!last || !last[1] || !strchr("MFP", symbol[2]))
        return NULL;
    char *name = calloc(2, strlen(symbol));
    size_t length = 0;
    for (const char *at = symbol + 2; name && *at; at++) {
        if (!isupper((unsigned char)*at))
            name[length++] = *at;
        else if (length > 0 && name[length - 1] != ':')
            length = (size_t)(stpcpy(name + length, "::") - name);
    }
    return name;
}

char *stint_demangle(const char *symbol)
{
    static char *(*const languages[])(const char *) = {stint_demangle_cxx, from_gfortran,
                                                       from_flang, from_intel};
    /* Whatever follows a dot or an at sign marks a version, or a copy that the compiler made. */
    char *plain = strndup(symbol, 1 + strcspn(symbol + 1, ".@"));
    char *name = NULL;
    for (size_t i = 0; plain && !name && i < COUNT_OF(languages); i++)
        name = languages[i](plain);
    if (!name)
        return plain;
    free(plain);
    return name;
}

static bool is_operator(const char *text)
{
    return strspn(text, IDENTIFIER) == strlen("operator") && stint_begins_with(text, "operator");
}

/* A token is an identifier, an operator with those of its signs that look like brackets, or one
 * character. */
static size_t token_length(const char *text)
{
    static const char *const signs[] = {
        "()", "[]", " new[]", " delete[]", "<=>", "<<=", ">>=", "<<",
        ">>", "<=", ">=",     "->",        "<",   ">",   NULL};
    const size_t length = strspn(text, IDENTIFIER);
    if (is_operator(text))
        return length + stint_begins_with_any(text + length, signs);
    return length ? length : 1;
}

/* Returns what follows the bracket that closes this one, or null if none does. Within round
 * brackets an angle may be a comparison, so angles do not count there. */
static const char *after_brackets(const char *text)
{
    static const char *const comparisons[] = {")<<", ")<", ")>=", ")>>(", "->", NULL};
    int rounds = 0;
    int angles = 0;
    do {
        const size_t comparison = angles ? stint_begins_with_any(text, comparisons) : 0;
        rounds += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
        angles += rounds ? 0 : (*text == '<') - (*text == '>');
        /* The last bracket of a shift opens its operand. */
        text += comparison ? comparison - (text[comparison - 1] == '(') : token_length(text);
    } while (*text && (rounds > 0 || angles > 0));
    return rounds || angles ? NULL : text;
}

static const char *after_qualifiers(const char *text)
{
    static const char *const qualifiers[] = {" const", " volatile", " &&", " &", NULL};
    for (size_t length = 0; (length = stint_begins_with_any(text, qualifiers)) &&
                            strspn(text + length, IDENTIFIER) == 0;)
        text += length;
    return text;
}

static void append(struct name_parts *parts, const char *text, size_t length)
{
    const size_t used = strlen(parts->brief);
    snprintf(parts->brief + used, sizeof parts->brief - used, "%.*s", (int)length, text);
}

struct name_parts stint_name_parts(const char *name)
{
    struct name_parts parts = {name, NULL, ""};
    /* An operator's name may hold a space, which does not end a return type. */
    bool is_in_operator = false;
    const char *at = name;
    while (at && *at && *at != '@') {
        if (stint_begins_with(at, ANONYMOUS)) {
            at += strlen(ANONYMOUS);
        } else if (*at == '(') {
            parts.parameters = at > parts.start ? at : NULL;
            is_in_operator = false;
            at = after_brackets(at);
            at = at ? after_qualifiers(at) : NULL;
        } else if (*at == '<' || *at == '[') {
            at = after_brackets(at);
        } else if (*at == ' ' && at[1] == '<') {
            at++;
        } else if (*at == ' ' && !is_in_operator) {
            parts = (struct name_parts){++at, NULL, ""};
        } else {
            /* The braces of a lambda or an unnamed type hold words with spaces between. */
            const size_t length = *at == '{' ? strcspn(at, "(<}") : token_length(at);
            is_in_operator |= is_operator(at);
            append(&parts, at, length);
            at += length;
        }
    }
    if (!at || !parts.parameters || !*parts.brief)
        return (struct name_parts){name, NULL, ""};
    append(&parts, at, strlen(at));
    return parts;
}

bool stint_name_matches(const char *pattern, const char *name)
{
    struct name_parts parts = stint_name_parts(name);
    char bare[4096];
    if (strchr(pattern, ' ') && fnmatch(pattern, name, 0) == 0)
        return true;
    const char *end = parts.parameters ? parts.parameters : strchrnul(name, '@');
    snprintf(bare, sizeof bare, "%.*s", (int)(end - parts.start), parts.start);
    if (fnmatch(pattern, parts.start, 0) == 0 || fnmatch(pattern, bare, 0) == 0)
        return true;
    if (!parts.parameters)
        return false;
    snprintf(bare, sizeof bare, "%.*s", (int)(end - name), name);
    if ((strchr(pattern, ' ') && fnmatch(pattern, bare, 0) == 0) ||
        fnmatch(pattern, parts.brief, 0) == 0)
        return true;
    *strchrnul(parts.brief, '@') = '\0';
    return fnmatch(pattern, parts.brief, 0) == 0;
}
