/* Prints the table of settings, for settings.sh: each variable, whether the namelist has it, and
 * its default as the manual words it. A default that takes words to explain is a dash. */
#include <limits.h>
#include <stdio.h>

#include "settings/options.h"

int main(void)
{
    for (size_t i = 0; stint_setting_at(i); i++) {
        const struct setting *setting = stint_setting_at(i);
        const int value = setting->default_value;
        printf("%s %s ", setting->variable, setting->in_namelist ? "namelist" : "-");
        if (setting->domain == &stint_a_switch && value >= 0)
            puts(value ? "on" : "off");
        else if (value > 0 && value < INT_MAX && !setting->domain->words)
            printf("%d\n", value);
        else
            puts("-");
    }
    return 0;
}
