quantity = { $value }{"\u00A0"}{ $unit }
figure = { $value }
percentage = { $value }%
percentage-tiny = <1%
profile-pace =
    { $pace ->
       *[kernels] 耗时主要在核函数：估计共 { $length }，核函数占 { $share }。
        [mixed] 估计共 { $length }，核函数占 { $share }。
        [copies] 耗时主要在复制：估计共 { $length }，核函数只占 { $share }。
        [faults] 耗时主要在缺页：估计共 { $length }，不算等待页面的时间，核函数只占 { $share }。
        [calls] 耗时主要在调用和启动的开销：估计共 { $length }，核函数占 { $share }。
        [host] GPU 经常在等主机：估计共 { $length }，核函数只占 { $share }。
        [device] 耗时主要在 GPU 内部的填充和复制：估计共 { $length }，核函数只占 { $share }。
    }
profile-no-kernels = 没有核函数运行过：GPU 只是搬运数据，估计用时 { $length }。
profile-whole = 时间从 GPU 的第一项工作算起。整个程序约需 { $whole }，其中主机代码占 { $host }（按 CPU 估计）。
profile-overlap = 时间从 GPU 的第一项工作算起。不同流中的工作相互重叠，节省了约 { $saved }。
profile-no-estimate = 这次启动没有运行到结束，所以没有估计值。
track-host = 主机
track-default = 默认流
track-stream = 流 { $number }
track-more = 另有 { $count } 个
timeline-cut = 时间线及由它得出的数据只涵盖前 { $kept } 个调用和操作。整个运行持续到约 { $whole }。
timeline-generated = 核函数前后的复制和调用来自生成的 `main()`。
timeline-label = 主机和各个流的时间线。用方向键选择一次启动。
timeline-folded = 已折叠：GPU 空闲的 { $length }
timeline-fold = 折叠空闲时段
timeline-zoom-in = 放大
timeline-zoom-out = 缩小
timeline-zoom-launch = 缩放到这次启动
timeline-position = 在时间线中的位置
timeline-hint = 放大。也可以在时间线上拖动来放大。
timeline-kernel = 核函数（标有启动序号）
timeline-copy = 复制或调用
timeline-host-code = 主机代码
timeline-wait = 等待
timeline-faults = 缺页
bar-detail = { $what }：≈ { $time }
bar-detail-on-line = 第 { $line } 行：{ $what }，≈ { $time }
bar-host-code = 主机代码
bar-host-code-detail = 主机代码（按 CPU 估计）
bar-call = `{ $name }`
bar-library-call = 库函数调用
bar-launch = 启动 `{ $kernel }`
bar-wait = 等待 GPU
bar-wait-on-line = 在第 { $line } 行等待 GPU
bar-wait-detail = { $call } 等待 GPU
bar-queue-full = 等待 GPU 队列腾出空位
bar-kernel = `{ $kernel }`
bar-zero-copy = `{ $kernel }`，直接访问 { $size } 主机内存
bar-faults = 缺页，{ $size }
bar-faults-device = 核函数等待 { $size } 的托管内存页
bar-faults-host = 主机等待 { $size } 的托管内存页
bar-prefetch =
    { $to ->
        [host] 预取到主机，{ $size }
       *[device] 预取到 GPU，{ $size }
    }
bar-fill = 填充，{ $size }
bar-copy =
    { $route ->
       *[in] 传入，{ $size }
        [out] 传出，{ $size }
        [host] 主机内复制，{ $size }
        [device] GPU 内复制，{ $size }
    }
bar-copy-detail =
    { $copy }{ $memory ->
        [pageable] ，可分页内存，
        [pinned] ，锁页内存，
       *[device] ，
    }速率 { $rate }，峰值 { $peak }
bandwidth-of-kernel = `{ $kernel }` 达到显存峰值带宽的 { $share }。
bandwidth-of-copies = { $name }达到峰值带宽的 { $share }。
bandwidth-nothing = 没有搬运过数据。
bandwidth-peaks = 在 { $gpu } 上，与主机之间的链路每个方向最高 { $link }，显存最高 { $memory }。有效带宽等于字节数除以时间。
bandwidth-copies =
    { $memory ->
        [device] GPU 内复制
        [faults] { $route ->
            [out] 主机上
           *[in] 核函数中
        }的缺页
        [pageable] 可分页内存{ $route ->
            [out] 传出
           *[in] 传入
        }
       *[pinned] 锁页内存{ $route ->
            [out] 传出
           *[in] 传入
        }
    }
bandwidth-kernel =
    { $launches ->
        [1] `{ $kernel }`，第 { $number } 次启动
       *[other] `{ $kernel }`，{ $launches } 次中最长的一次
    }
bandwidth-figure = { $size } 用时 { $time }，即 { $rate }，{ $share }
estimate-title = **模型估计**：第 { $number } 次启动 `{ $kernel }`，在 { $gpu } 上
estimate-caveat = 由计数推算，并非实测。只在 H100 上验证过。
causes-verdict = `{ $kernel }` 估计用时 { $time }，其中 { $share } 耗费于{ $cause }。
causes-mixed = 没有哪一项原因占去大部分时间。
cause-figure = { $time }，{ $share }
cause =
    { $cause ->
       *[launch] 启动核函数
        [block-starts] 启动线程块
        [issue] 发射指令
        [fp32] `float` 运算
        [fp64] `double` 运算
        [integer] 整数运算
        [special] 特殊函数
        [shared] 共享内存
        [constant] 常量内存
        [texture] 纹理读取
        [l1] L1 缓存
        [l2] L2 缓存
        [dram] 显存
        [host-link] 主机链路
        [faults] 缺页
        [atomics] 原子操作
        [memory-latency] 等待读取
        [arithmetic-latency] 等待运算结果
        [barriers] 在屏障处等待
        [tail] SM 空闲
    }
cause-in-sentence =
    { $cause ->
       *[launch] 启动本身
        [block-starts] 启动线程块
        [issue] 发射指令
        [fp32] { " " }`float` 运算
        [fp64] { " " }`double` 运算
        [integer] 整数运算
        [special] 特殊函数
        [shared] 共享内存
        [constant] 常量内存
        [texture] 纹理读取
        [l1] { " " }L1 缓存
        [l2] { " " }L2 缓存
        [dram] 显存
        [host-link] 主机链路
        [faults] 缺页
        [atomics] 原子操作
        [memory-latency] 等待读取
        [arithmetic-latency] 等待运算结果
        [barriers] 屏障处的等待
        [tail] { " " }SM 空闲
    }
cause-explained =
    { $cause ->
       *[launch] 即使是空的核函数也要这么久。这次启动太小，显不出 GPU 的能力。
        [block-starts] GPU 分派线程块的速度有限，而这里每个线程块的工作都很少。
        [issue] 每个调度器每个时钟周期能发射的指令数有限，参与的通道再少也一样。
        [fp32] `float` 运算单元已满负荷，只有减少运算才能更快。
        [fp64] `double` 运算单元已满负荷，而多数 GPU 上这种单元很少。
        [integer] 整数运算单元已满负荷。除法和 `%` 尤其慢。
        [special] 开方、除法、正弦、对数和类型转换共用少数几个较慢的单元。
        [shared] SM 对存储体一次只能访问一趟，每次冲突都会多一趟。
        [constant] 常量内存一次只处理一个地址，地址不同的通道要轮流进行。
        [texture] 纹理单元已满负荷。
        [l1] SM 每个时钟周期能查找的缓存行有限，所以分散的请求要排队。
        [l2] 所有 SM 都通过这一个缓存获取扇区。
        [dram] 数据搬运已接近显存的速度上限，只有少搬数据才能更快。
        [host-link] 它直接访问主机的锁页内存，每个请求都要经过较慢的链路。
        [faults] 每当访问还不在 GPU 上的托管内存页，它就会停顿。
        [atomics] 对同一地址的原子操作要轮流进行。
        [memory-latency] 一次读取要几百个时钟周期，而这期间可运行的其他线程束太少。
        [arithmetic-latency] 每条指令都需要上一条的结果，而这期间可运行的其他线程束太少。
        [barriers] 在 `__syncthreads()` 处，每个线程束都要等待线程块中最慢的那个。
        [tail] 有些 SM 还在工作，另一些却已没有线程块可运行。
    }
waves-few = 只有 { $blocks } 个线程块，{ $idle } 个 SM 空闲。
waves-count = { $blocks } 个线程块需要 { $waves } 波。
waves-detail =
    { $sms ->
        [1] 这个 SM 可同时驻留 { $slots } 个
       *[other] { $sms } 个 SM 各可驻留 { $slots } 个
    }；{ $waves ->
        [1] GPU 被
       *[other] 第 { $waves } 波
    }填满了 { $full }。
waves-placement = 线程块 { $block } 在 SM { $sm } 上
waves-sm = SM { $number }
waves-label = 线程块在 SM 上的分布：每列是一个 SM，每个横条是一波。
waves-note =
    { $lines ->
        [1] 每个横条是一波，每列是一个 SM。
       *[other] 每列是一个 SM，每一波折成 { $lines } 个横条。
    }真实的 GPU 不保证顺序。
occupancy-verdict =
    { $percent ->
        [100] 占用率可以达到 100%。
       *[other] 占用率最高只有 { $percent }%。
    }
occupancy-limits = 各项限制下每个 SM 可驻留的线程块数
occupancy-limit =
    { $limiter ->
       *[warps] 线程束槽位
        [blocks] 线程块槽位
        [registers] 寄存器
        [shared] 共享内存
    }
occupancy-limiter = 限制因素
occupancy-resources = 共享内存：每个线程块 { $block }，每个 SM { $sm }
occupancy-registers = 每线程寄存器数
occupancy-registers-estimated = 估计值
occupancy-registers-reset = 使用估计值 { $registers }
occupancy-registers-set = 由你设置
occupancy-chart-best = 没有哪种线程块大小的占用率比 { $threads } 更高。
occupancy-chart-better = 每块 { $threads } 个线程可以达到 { $percent }%。
occupancy-chart-detail = 每线程寄存器数和每块共享内存不变时，占用率随线程块大小的变化。占用率高不一定更快。
occupancy-chart-axis = 每块线程数
occupancy-chart-point = { $threads } 个线程：{ $percent }%
roofline-bound =
    { $roof ->
       *[memory] 这个核函数受访存限制。
        [arithmetic] 这个核函数受计算限制。
    }
roofline-below = 这个核函数远低于屋顶线。
roofline-detail =
    每字节 { $intensity } FLOP；达到{ $roof ->
       *[memory] 访存
        [arithmetic] 计算
    }上限的 { $share }（模型估计）。
roofline-no-flops = 它没有浮点运算，所以图中没有它的点。它达到访存上限的 { $share }。
roofline-point = `{ $kernel }`：{ $flops }
roofline-peak =
    { $precision ->
       *[float] { $flops }
        [double] { $flops }（`double`）
    }
roofline-across = FLOP/字节
roofline-thousands = { $value }k
roofline-up = GFLOP/s
warps-hidden = SM 上有 { $warps } 个线程束时，调度器总有线程束可运行。
warps-exposed = SM 上有 { $warps } 个线程束时，调度器有 { $busy } 的时间在工作。
warps-detail =
    典型的线程束运行 { $burst } 个周期，然后用 { $wait } 个周期等待{ $cause ->
       *[memory] 内存
        [results] 运算结果
    }。{ $fits ->
       *[yes] 完全隐藏这段延迟需要 { $needed } 个线程束。
        [no] 完全隐藏这段延迟需要 { $needed } 个线程束，超出了一个 SM 的容量。
    }
warps-waiting-memory = 等待内存
warps-waiting-result = 等待运算结果
warps-note =
    { $schedulers ->
        [1] 这个 SM 只有一个调度器。
       *[other] SM 的 { $schedulers } 个调度器分担它的线程束，这是其中之一。
    }等待时间取了平均值。{ $limit ->
        [bandwidth] 这个核函数受带宽限制，更多的线程束也只是排队等待内存。
       *[none] {""}
    }
warps-resident = SM 上的线程束数
warps-drawn = （下面的调度器分到 { $warps } 个）
warps-actual = 与这次启动相同
warps-reset = 恢复为这次启动的 { $warps } 个
warps-scheduler = 调度器
warps-warp = 线程束 { $number }
warps-running = 运行中
warps-ready = 就绪，但未轮到
warps-clocks = { $clocks } 个周期
spaces-verdict =
    { $balance ->
        [none] 线程没有访问显存。
       *[other] 线程请求了 { $asked }，显存搬运了 { $moved }。
    }
spaces-detail =
    { $balance ->
        [none] 它们没有使用全局内存、局部内存或纹理内存。
        [waste] 内存是整块搬运的，没有请求的字节也会被捎带上。
        [cached] 读取相同字节的通道共用这些字节，先前读过的内容由缓存提供。
       *[even] 每个字节大约搬运一次。
    }
spaces-key = 向上的箭头是读取，向下的是写入。缓存和寄存器的数据来自模型。
spaces-threads = 线程
spaces-read = 读取
spaces-written = 写入
space-name =
    { $space ->
        [registers] 寄存器
        [shared] 共享
        [constant] 常量
        [local] 局部
        [texture] 纹理
       *[global] 全局
        [l1] L1 缓存
        [l2] L2 缓存
        [dram] 显存
        [host] 主机内存（整个运行）
    }
counters-verdict = 第 { $line } 行开销最大，占核函数代码耗时的 { $share }。
counters-no-lines = 核函数没有执行任何语句。
counters-detail = 带 ≈ 的数据来自优化器或缓存的模型，其余是计数所得。
counters-hint = 选择一行可查看它的所有计数器，选择一个计数器可查看它在各行的值。
counters-line = 行
counters-on-line = 第 { $line } 行
counters-time = 时间
counters-counter = 计数器
counters-metric = Nsight Compute 中的名称
counters-launch = 整次启动
counters-show-zeros = 显示 { $count } 个为零的计数器
counters-hide-zeros = 隐藏为零的计数器
counter =
    { $id ->
        [warps] 线程束数
        [global_load_requests] 全局读取请求数
        [global_load_sectors] 全局读取扇区数
        [global_store_requests] 全局写入请求数
        [global_store_sectors] 全局写入扇区数
        [shared_load_wavefronts] 共享读取趟数
        [shared_load_conflicts] 共享读取冲突数
        [shared_store_wavefronts] 共享写入趟数
        [shared_store_conflicts] 共享写入冲突数
        [divergent_branches] 发散的分支数
        [constant_requests] 常量请求数
        [constant_passes] 常量趟数
        [global_atomic_requests] 全局原子请求数
        [shared_atomic_requests] 共享原子请求数
        [global_atomic_passes] 全局原子趟数
        [shared_atomic_passes] 共享原子趟数
        [texture_requests] 纹理请求数
        [local_load_sectors] 局部读取扇区数
        [local_store_sectors] 局部写入扇区数
        [l1_hits] L1 命中数
        [l1_misses] L1 未命中数
        [l2_hits] L2 命中数
        [l2_misses] L2 未命中数
        [dram_bytes_read] 从显存读取的字节数
        [warp_instructions] 线程束指令数
        [thread_instructions] 线程指令数
        [fp32_operations] `float` 运算数
        [fp64_operations] `double` 运算数
        [integer_operations] 整数运算数
        [conversions] 类型转换数
        [special_instructions] 特殊函数指令数
        [lanes] 工作的通道
       *[other] `{ $id }`
    }
advice-heading = 可以尝试的优化，按收益从大到小排列
advice-line = 第 { $line } 行
advice-none = Warpglass 检查的各项中，没有一项能节省 { $percent }% 或更多。
advice-none-small = 这里可优化的不多：规模太小，最耗时的是启动本身。请加大问题规模，再看访存和分支的开销。
advice-gain-run = 最多节省总时间的 { $percent }%
advice-gain-kernel = 最多节省 `{ $kernel }` 的 { $percent }%
advice-coalesce = 让相邻通道访问 `{ $array }` 的相邻元素。
advice-coalesce-evidence = `{ $code }` 每个请求搬运 { $cost } 个扇区，而 { $ideal } 个就够了。
advice-coalesce-bytes = `{ $code }` 每个请求搬运 { $cost } 字节，而 { $ideal } 字节就够了。
advice-banks = 把各通道对 `{ $array }` 的访问分散到不同的存储体。
advice-banks-evidence = `{ $code }` 每个请求要 { $cost } 趟，而 { $ideal } 趟就够了。请填充各行，或修改下标。
advice-divergence =
    { $form ->
       *[branch] 让线程束的各通道走同一个分支。
        [loop] 让线程束各通道的循环轮数大致相同。
    }
advice-divergence-evidence = `{ $code }` 有 { $split } 的判断使线程束发散，其内部只有 { $lanes } 的通道在工作。
advice-double = 让这一行只用 `float`：给常量加上后缀 `f`，并调用 `sinf`、`powf` 等函数。
advice-double-literal = 把 `{ $literal }` 写成 `{ $literal }f`。
advice-double-evidence =
    不带 `f` 的常量是 `double`，会把整个表达式也变成双精度：这里有 { $operations } 次这样的运算。{ $slowdown ->
        [1] 每次都需要类型转换。
       *[other] { $gpu } 做这些运算的耗时是单精度的 { $slowdown } 倍，还要进行类型转换。
    }
advice-block-size = 改用每块 { $threads } 个线程。
advice-block-partial = { $threads } 个线程的线程块要占 { $lanes } 个通道，多出的通道从不工作。
advice-block-slots = 一个 SM 最多驻留 { $blocks } 个线程块，所以每块 { $threads } 个线程时，占用率最高只有 { $percent }%。
advice-block-starts = { $blocks } 个线程块每个都有启动开销，而 { $threads } 个线程做的工作很少。
advice-block-large = { $blocks } 个线程块（每块 { $threads } 个线程）无法均匀分布到 { $sms } 个 SM 上。
advice-few-blocks = 启动更多线程块，让每个线程少做一些。
advice-split-loop = 把每个线程的循环分给更多线程块的线程，再汇总它们的结果。
advice-few-blocks-evidence = 网格只有 { $blocks } 个线程块，而 { $sms } 个 SM 能容纳 { $room } 个，同时每个线程要循环约 { $turns } 轮。
advice-less-shared = 把每个线程块的共享内存从 { $now } 减到 { $most }。
advice-fewer-registers = 把每线程寄存器数从 { $now } 减到 { $most }，例如缩小局部数组。
advice-occupancy-evidence = 这样一个 SM 可驻留 { $blocks } 个线程块，占用率从 { $before }% 升到 { $after }%。
advice-copies = 把数据留在 GPU 上，在那里多做些计算。
advice-copies-evidence = 无论核函数多快，复制 { $size } 都要 { $copying }。核函数用时 { $computing }。
advice-pageable = 用 `cudaMallocHost` 分配主机数组，并重复使用。
advice-pageable-evidence = 可分页内存的复制速率是 { $now }，锁页内存是 { $pinned }。
advice-faults = 在使用托管内存之前，用 `cudaMemPrefetchAsync` 预取。
advice-faults-evidence = 访问时才逐页迁移需要 { $now }，预取只需 { $ahead }。
model-button = 模型的原理
model-intro = **这里没有任何实测时间。**Warpglass 运行你的程序，统计每一行做了什么，再根据这些计数和所选 GPU 的参数推算时间。
model-kernels = **核函数。**开销按优化后的代码计算。GPU 的每个部分各需要一些时间：发射指令、运算、各级内存、原子操作，以及其他线程束无法隐藏的等待。最慢的部分决定耗时，再加上启动核函数的时间。
model-copies = **复制和流。**一次复制先有固定开销，再按链路速度传输各字节。可分页内存要先由主机复制一遍。只要 GPU 还有复制引擎和空闲的 SM，各个流就能重叠。
model-host = **主机代码**按典型 CPU 的单个核心运行 `g++ -O2` 编译的代码粗略估计。误差可达五倍，所以程序打印的加速比只能说明数量级。
model-checked = **只在 H100 上验证过。**其他 GPU 使用相同的公式和各自公布的参数。托管内存没有在任何 GPU 上验证过。
model-left-out = **未考虑：**CUDA 的初始化（它会拖慢真实程序最初的几次调用）、核函数之间留在缓存中的数据，以及时钟频率的变化。
