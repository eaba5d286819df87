// How programs from Windows wait for a key.
#pragma once

int _getch();
int getch() __attribute__((symbol("_getch")));
