/* The baseline for function hooks. Loaded first, it takes the place of any others. */
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler's names.
void __cyg_profile_func_enter(void *function, void *site);
void __cyg_profile_func_exit(void *function, void *site);

void __cyg_profile_func_enter(void *function, void *site)
{
    (void)function, (void)site;
}

void __cyg_profile_func_exit(void *function, void *site)
{
    (void)function, (void)site;
}
// NOLINTEND(bugprone-reserved-identifier)
