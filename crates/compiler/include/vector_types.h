// detail/dim3.h has the macro, and the vectors of unsigned.
#pragma once

__WG_VECTORS(char, signed char, 2, 4)
__WG_VECTORS(uchar, unsigned char, 2, 4)
__WG_VECTORS(short, short, 4, 8)
__WG_VECTORS(ushort, unsigned short, 4, 8)
__WG_VECTORS(int, int, 8, 16)
__WG_VECTORS(long, long, 16, 16)
__WG_VECTORS(ulong, unsigned long, 16, 16)
__WG_VECTORS(longlong, long long, 16, 16)
__WG_VECTORS(ulonglong, unsigned long long, 16, 16)
__WG_VECTORS(float, float, 8, 16)
__WG_VECTORS(double, double, 16, 16)
