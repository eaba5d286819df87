# Faults that the interpreters find while a program runs.

access-reads = On line { $line }, { $who } reads `{ $place }`
access-writes = On line { $line }, { $who } writes `{ $place }`
access-updates = On line { $line }, { $who } atomically updates `{ $place }`

array-named = `{ $name }`
array-allocated = the memory allocated on line { $line }
array-unnamed = the value on line { $line }
array-unknown = a block of memory

out-of-bounds-index = { $what }, which is `{ $array }[{ $index }]`. The indices of `{ $array }` run from { $first } to { $last }.
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-subscripts = { $what }, which is `{ $array }{ $indices }`. That is outside the array, whose size is `{ $lengths }`.
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-allocation = { $what }, which is element { $index } of { $array }. That has room for { $count ->
        [one] one element
       *[other] { $count } elements
    } ({ $bytes } bytes).
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-too-small = { $what }, but { $array } has { $bytes ->
        [one] only one byte
       *[other] only { $bytes } bytes
    }, and one element takes { $element }.
    .why = { overrun-why }
    .fix = { overrun-fix }
overrun-why = Nothing checks an index. Close to the array, real hardware mostly reads or overwrites whatever lies there, and tells of no error. Here such a read gives 0, and a write is dropped.
overrun-fix =
    { $cause ->
        [before] The index is negative. Treat the first element apart, as in `i > 0 ? a[i - 1] : 0`.
        [dynamic] The third number in `<<<…>>>` sets this array's size, and counts bytes: write `n * sizeof(float)`, not `n`.
        [host] An array of `n` elements ends at index `n - 1`, so loop while `i < n`. Check the allocation's size too, which for `malloc` counts bytes.
        [grid] If the grid has more threads than the array has elements, guard the access with `if (i < n)`. Otherwise check the index, and the allocation's size, which counts bytes.
       *[declared] Make the array large enough for every thread's index, or guard the access. Check that the launch has the size that the array was declared for.
    }
access-null = { $what } through a null pointer.
    .why = A null pointer leads to no memory. It is what a pointer holds after a failed allocation.
    .fix = Check that the memory was allocated, and that the allocation succeeded.
access-wild = { $what } through a pointer that points at no memory.
    .why = A pointer holds a leftover value until something sets it.
    .fix = Check that the pointer is set before this line, and that its index is not far off.
access-after-free = { $what }, but { $array } was freed before.
    .why = Freed memory may already hold something else. A GPU often lets the access pass, so the program can seem to work.
    .fix = Free the memory only after its last use.
access-after-return = { $what }, but { $array } is a local variable of a function that has returned.
    .why = A function's variables end when it returns, and the next call reuses their place.
    .fix = Return the value itself, or let the caller own the variable.
access-host-memory-on-device = { $what }, but { $array } is host memory, which a kernel cannot reach.
    .why = The host and the GPU have separate memories, and a pointer does not say which it leads into. A struct that is copied to the GPU keeps the host pointers inside it.
    .fix = Allocate with `cudaMalloc` and copy with `cudaMemcpy`, or use `cudaMallocManaged`.
access-device-memory-on-host = { $what }, but { $array } is on the GPU, where host code cannot reach it.
    .why = The host and the GPU have separate memories, and a pointer does not say which it leads into.
    .fix = Copy it to the host with `cudaMemcpy` first.
access-kernel-memory-on-host = { $what }, which points at a kernel's shared or local memory.
    .why = Shared and local memory exist only while their block runs.
    .fix = Let the kernel write the value to global memory, and copy that back.
access-writes-constant = { $what }, but { $array } is constant memory.
    .why = Kernels read constant memory through a cache that assumes it never changes.
    .fix = Change it from the host with `cudaMemcpyToSymbol`, or declare it `__device__`.
access-read-only = { $what }, which is a constant or a string literal and cannot be changed.
    .why = String literals and constants lie in memory that cannot be changed.
    .fix = Copy it into an array of your own, and change that.
access-misaligned = { $what } as { $size } bytes at once, so its address must be a multiple of { $size }. It is { $excess } past one.
    .why = A GPU's loads and stores work only at a multiple of their size, where a CPU forgives. This one ends the kernel.
    .fix = Move the bytes with `memcpy`, or pad the data so that each value starts at a multiple of { $size }.

division-by-zero = On line { $line }, { $who } divides an integer by zero.
    .why = The result is undefined. A GPU goes on with a meaningless value, and the host crashes.
    .fix = Test the divisor first, and decide what the result should be when it is zero.
call-bad-pointer = Here { $who } calls through a pointer that does not point at a function.
    .why = A function's address holds only on the side that took it, and a pointer that was never set holds none.
    .fix = Set the pointer before the call. For a kernel, take the address in device code.
sync-mask-omits-caller = Here { $who } is lane { $lane } of its warp, but the mask { $mask } leaves that lane out.
    .why = The mask says which lanes take part. For any other lane that makes the call, the result is undefined.
    .fix = Name every lane that makes the call: `0xffffffff` for the whole warp, or a mask from `__ballot_sync`.
sync-mask-never-arrives = The mask names lanes { $missing } that never make this call, so { $who } would wait for ever.
    .why = The call waits for every lane in its mask that has not returned.
    .fix = Name only the lanes that get here, with a mask from `__ballot_sync` before the branch. Or move the call out of the branch.
endless-wait = The loop on line { $line } never ends for { $who }: nothing that it tests changes any more.
    .why =
        { $cause ->
            [lockstep] On the { $gpu }, the threads of a warp move in lockstep. Some of them wait for this loop to end, so they can never do what it waits for.
            [unstarted] The GPU is full of blocks that wait, and the other { $unstarted } can start only when one of them ends.
            [barrier] The block's other threads stand at a barrier until this one arrives, so they can never do what it waits for.
           *[nobody] No thread is left that could end it. Warpglass runs one kernel at a time, so waiting inside a kernel for the host, or for another kernel, is not supported.
        }
    .fix =
        { $cause ->
            [lockstep] Take the lock, do the work and let go of it all inside the loop, or let only one thread of each warp take it.
            [unstarted] Blocks must not wait for blocks that may not have started. End the kernel there, and do the rest in a second one.
            [barrier] Let the other threads do their part before the barrier.
           *[nobody] Check the loop's condition, and that every lock is let go of and every flag is set.
        }
races-not-followed = This launch is too large for Warpglass to look for races in all of it. Try a smaller size.
grid-barrier-deadlock = A grid barrier in this launch waits for all { $blocks } blocks, but the GPU can hold only { $resident } at once, so it would wait for ever.
    .why = A block keeps its place on the GPU until it ends, so those that have none never start.
    .fix = Launch fewer blocks.

memory-limit = This program needs more than { $limit } MiB of memory, which is Warpglass's limit here. Try a smaller size.
call-depth-limit = Calls are nested { $depth } deep here, which is Warpglass's limit. Check that the recursion ends.
variables-limit = The calls that are under way here hold more than { $limit } variables and constants, which is Warpglass's limit. Check that any recursion ends, and move large tables out of the function.
local-memory-limit = A thread needs more than { $limit } KiB for its local arrays, which is more than a GPU allows. Put the data in global memory.
