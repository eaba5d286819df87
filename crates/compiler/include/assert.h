// Each inclusion looks at NDEBUG anew.
#ifndef assert
__WG_BOTH void __assert_fail(const char* __condition, const char* __file, unsigned __line, const char* __function);
#endif

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif
