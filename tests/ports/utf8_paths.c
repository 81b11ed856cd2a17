// Checks that the Windows library takes file names as UTF-8, whatever the system's code page.
// Run it in a folder that holds a map named 港町 é.wwnav.

// NOLINTBEGIN(modernize-*): this is C.
#include <waywright/waywright.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    const int loads = ww_world_load("港町 é.wwnav") != NULL;
    const int namesMissing = !ww_world_load("ほか.wwnav") && strstr(ww_last_error(), "ほか.wwnav");
    const int refusesLatin1 = !ww_world_load("caf\xe9.wwnav") && strstr(ww_last_error(), "not UTF-8");
    printf("UTF-8 file names: loads %d, names a missing one %d, refuses others %d\n", loads, namesMissing,
           refusesLatin1);
    return loads && namesMissing && refusesLatin1 ? 0 : 1;
}
// NOLINTEND(modernize-*)
