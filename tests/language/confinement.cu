// Nothing of the machine that runs Warpglass can be seen, and a command is not run.
#include <stdio.h>

int main() {
    if (getenv("PATH") || getenv("HOME") || getenv("CARGO")) return 1;
    system("echo started"); // expect: unsupported
}
