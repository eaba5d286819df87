// What `new` and `delete` call.
#pragma once

__WG_BOTH void* operator new(size_t size);
__WG_BOTH void* operator new[](size_t size);
__WG_BOTH void operator delete(void* pointer) noexcept;
__WG_BOTH void operator delete[](void* pointer) noexcept;
__WG_BOTH inline void* operator new(size_t, void* place) noexcept { return place; }
__WG_BOTH inline void* operator new[](size_t, void* place) noexcept { return place; }
