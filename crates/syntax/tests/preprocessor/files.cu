#include "once.h"
#include "once.h"
#define HEADER "guarded.h"
#include HEADER
#include HEADER // again
__FILE__ __LINE__;
/* several
   lines */ __LINE__;
#line 100
__LINE__;
#line 7 "other.cu"

__FILE__ __LINE__;
#define QUIET _Pragma("nv_diag_suppress 177") quiet
QUIET;
