#pragma once

#define ENOENT 2
#define ENOMEM 12
#define EINVAL 22
#define EDOM 33
#define ERANGE 34

int* __errno_location();
#define errno (*__errno_location())
