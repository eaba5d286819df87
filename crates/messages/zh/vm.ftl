access-reads = 在第 { $line } 行，{ $who }读取 `{ $place }`
access-writes = 在第 { $line } 行，{ $who }写入 `{ $place }`
access-updates = 在第 { $line } 行，{ $who }用原子操作更新 `{ $place }`
array-named = { " " }`{ $name }`{ " " }
array-allocated = 第 { $line } 行分配的内存
array-unnamed = 第 { $line } 行的值
array-unknown = 一块内存
out-of-bounds-index = { $what }，即 `{ $array }[{ $index }]`。而 `{ $array }` 的下标范围是 { $first } 到 { $last }。
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-subscripts = { $what }，即 `{ $array }{ $indices }`。这超出了数组的范围，数组的大小是 `{ $lengths }`。
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-allocation = { $what }，即{ $array }中下标为 { $index } 的元素。而那里只能容纳 { $count } 个元素（{ $bytes } 字节）。
    .why = { overrun-why }
    .fix = { overrun-fix }
out-of-bounds-too-small = { $what }，但{ $array }只有 { $bytes } 字节，而一个元素就要 { $element } 字节。
    .why = { overrun-why }
    .fix = { overrun-fix }
overrun-why = 下标不会被检查。在数组附近，真实硬件多半会直接读取或覆盖那里的内容，并不报错。在这里，这样的读取得到 0，写入则被丢弃。
overrun-fix =
    { $cause ->
        [before] 下标是负数。请单独处理第一个元素，例如 `i > 0 ? a[i - 1] : 0`。
        [dynamic] 这个数组的大小由 `<<<…>>>` 的第三个值决定，单位是字节：请写 `n * sizeof(float)`，而不是 `n`。
        [host] `n` 个元素的数组，最后一个下标是 `n - 1`，所以循环条件应为 `i < n`。也请检查分配的大小，`malloc` 以字节为单位。
        [grid] 如果网格的线程比数组的元素多，请用 `if (i < n)` 保护这次访问。否则请检查下标和分配的大小（以字节为单位）。
       *[declared] 请让数组大到容得下每个线程的下标，或给访问加上边界检查。还要确认启动的规模与声明数组时设想的一致。
    }
access-null = { $what }，用的是空指针。
    .why = 空指针不指向任何内存。分配失败后，指针就是空的。
    .fix = 请检查是否分配了内存，以及分配是否成功。
access-wild = { $what }，用的指针不指向任何内存。
    .why = 指针在赋值之前，存的是残留的值。
    .fix = 请检查指针在这一行之前是否已赋值，以及下标是否偏得太远。
access-after-free = { $what }，但{ $array }已被释放。
    .why = 已释放的内存可能已另作他用。GPU 常常不拦截这种访问，所以程序可能看似正常。
    .fix = 请在最后一次使用之后再释放内存。
access-after-return = { $what }，但{ $array }是局部变量，它所在的函数已经返回。
    .why = 函数返回时，它的变量就不再存在，下一次调用会重用它们的位置。
    .fix = 请直接返回值，或让调用者持有这个变量。
access-host-memory-on-device = { $what }，但{ $array }位于主机内存，核函数无法访问。
    .why = 主机和 GPU 各有自己的内存，而从指针看不出它指向哪一边。结构体复制到 GPU 后，其中的主机指针仍指向主机。
    .fix = 请用 `cudaMalloc` 分配并用 `cudaMemcpy` 复制，或使用 `cudaMallocManaged`。
access-device-memory-on-host = { $what }，但{ $array }在 GPU 上，主机代码无法访问。
    .why = 主机和 GPU 各有自己的内存，而从指针看不出它指向哪一边。
    .fix = 请先用 `cudaMemcpy` 把它复制到主机。
access-kernel-memory-on-host = { $what }，而它指向核函数的共享内存或局部内存。
    .why = 共享内存和局部内存只在所属线程块运行期间存在。
    .fix = 请让核函数把值写入全局内存，再复制回来。
access-writes-constant = { $what }，但{ $array }位于常量内存。
    .why = 核函数通过缓存读取常量内存，而这个缓存假定内容不会改变。
    .fix = 请在主机上用 `cudaMemcpyToSymbol` 修改它，或把它声明为 `__device__`。
access-read-only = { $what }，而它是常量或字符串字面量，不能修改。
    .why = 字符串字面量和常量位于不可修改的内存中。
    .fix = 请把它复制到你自己的数组中，再修改那个数组。
access-misaligned = { $what }，一次访问 { $size } 字节，所以地址必须是 { $size } 的整数倍，而它多出了 { $excess } 字节。
    .why = GPU 读写的地址必须是访问大小的整数倍，不像 CPU 那样宽容。这次访问会终止核函数。
    .fix = 请用 `memcpy` 搬运这些字节，或填充数据，使每个值都从 { $size } 的整数倍处开始。
division-by-zero = 在第 { $line } 行，{ $who }用整数除以零。
    .why = 结果是未定义的。GPU 会带着一个无意义的值继续运行，主机则会崩溃。
    .fix = 请先检查除数，并想好除数为零时结果应当是什么。
call-bad-pointer = 在这里，{ $who }通过一个并不指向函数的指针进行调用。
    .why = 函数的地址只在取地址的那一端有效，而从未赋值的指针不含任何函数的地址。
    .fix = 请在调用之前给指针赋值。供核函数使用的地址要在设备代码中获取。
sync-mask-omits-caller = 在这里，{ $who }是所在线程束的通道 { $lane }，但掩码 { $mask } 不含这个通道。
    .why = 掩码指明哪些通道参与。其他通道进行这次调用时，结果是未定义的。
    .fix = 请让掩码包含所有进行调用的通道：整个线程束用 `0xffffffff`，否则用 `__ballot_sync` 得到的掩码。
sync-mask-never-arrives = 掩码包含的通道 { $missing } 永远不会进行这次调用，所以{ $who }会一直等下去。
    .why = 这个调用会等待掩码中所有尚未返回的通道。
    .fix = 请在分支之前用 `__ballot_sync` 取得掩码，只包含会到达这里的通道。或者把调用移到分支之外。
endless-wait = { $who }永远无法退出第 { $line } 行的循环：它判断的值都不会再改变。
    .why =
        { $cause ->
            [lockstep] 在 { $gpu } 上，线程束中的线程锁步执行。其中一些线程在等这个循环结束，所以永远做不了循环在等的事。
            [unstarted] GPU 已被正在等待的线程块占满，其余 { $unstarted } 个要等其中某个结束才能开始。
            [barrier] 线程块的其他线程停在屏障处等这个线程到达，所以永远做不了它在等的事。
           *[nobody] 已经没有线程能让它结束了。Warpglass 一次只运行一个核函数，所以不支持在核函数中等待主机或另一个核函数。
        }
    .fix =
        { $cause ->
            [lockstep] 请把加锁、工作和解锁都放在循环之内，或者每个线程束只让一个线程加锁。
            [unstarted] 线程块不能等待可能尚未开始的线程块。请在那里结束核函数，把其余工作交给第二个核函数。
            [barrier] 请让其他线程在屏障之前完成它们该做的事。
           *[nobody] 请检查循环条件，并确认每把锁都会释放、每个标志都会设置。
        }
races-not-followed = 这次启动太大，Warpglass 无法对它完整地检查数据竞争。请试试更小的规模。
grid-barrier-deadlock = 这次启动中的网格屏障要等待全部 { $blocks } 个线程块，但 GPU 只能同时驻留 { $resident } 个，所以会一直等下去。
    .why = 线程块在结束之前一直占着 GPU 上的位置，没有位置的线程块就永远无法开始。
    .fix = 请少启动一些线程块。
memory-limit = 这个程序需要超过 { $limit } MiB 的内存，这是 Warpglass 在这里的上限。请试试更小的规模。
call-depth-limit = 这里的调用嵌套了 { $depth } 层，这是 Warpglass 的上限。请检查递归能否结束。
variables-limit = 此处尚未返回的各层调用共有超过 { $limit } 个变量和常量，这是 Warpglass 的上限。请检查递归是否会结束，并把大的数据表移到函数之外。
local-memory-limit = 一个线程的局部数组需要超过 { $limit } KiB，超出了 GPU 允许的大小。请把数据放在全局内存中。
