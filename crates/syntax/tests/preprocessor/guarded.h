#ifndef GUARDED
#define GUARDED
guarded;
#include "guarded.h"
#endif