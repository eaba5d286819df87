gpu-sms-range = GPU 可以有 1 到 { $limit } 个 SM。
gpu-registers-range = 一个线程可以有 1 到 { $limit } 个寄存器。
gpu-feature = { $feature ->
        [atomics] 原子函数
        [atomics-64] 64 位整数的原子函数
        [shared-atomics-64] 共享内存中 64 位整数的原子函数
        [atomic-logic-64] 64 位整数的原子最小值、最大值、与、或、异或
        [atomic-add-float] `float` 的 `atomicAdd`
        [atomic-add-double] `double` 的 `atomicAdd`
        [vote] `__any_sync` 等线程束表决函数
        [ballot] `__ballot_sync`
        [shuffle] `__shfl_sync` 等线程束洗牌函数
        [match] `__match_any_sync` 和 `__match_all_sync`
        [warp-reduce] `__reduce_add_sync` 等线程束归约函数
        [counting-barrier] `__syncthreads_count` 等带返回值的屏障
        [printf] 核函数中的 `printf` 和 `assert`
        [heap] 核函数中的 `malloc` 和 `new`
        [recursion] 设备代码中的递归
        [indirect-calls] 设备代码中的函数指针和虚函数
        [device-launch] 在核函数中启动核函数
        [mapped-memory] 把主机内存映射到 GPU
        [managed-memory] 托管内存
        [texture-objects] 纹理对象
        [cooperative-launch] 协作启动
       *[other] 这项功能
    }
gpu-lacks = { $gpu } 不支持：{ gpu-feature }。这里支持它的最早的 GPU 是 { $first }。
gpu-arguments = 这个核函数的参数占 { $size } 字节，而 { $gpu } 只允许 { $limit } 字节。请改为传递指向数据的指针。
gpu-demotes = { $gpu } 没有双精度，所以设备代码把这个以及其他所有 `double` 都当作 `float` 计算。这里真正支持 `double` 的最早的 GPU 是 { $first }。
gpu-narrow-mask = { $gpu } 的线程束有 64 个通道，而这个掩码只有 32 位。这样的掩码被理解为一起调用的所有通道。洗牌和表决因此跨越 64 个通道，请把代码中假定的 32 改为 `warpSize`，或给洗牌函数指定宽度 32。
gpu-lanes-cut = 在 { $gpu } 上，这会得到 64 位，每个通道一位，而这里只保留了低 32 位。请用 `unsigned long long` 保存，并用 `__popcll` 计数。
gpu-launch-threads = 一个线程块有 { $threads } 个线程，而 { $gpu } 只允许 { $limit } 个。请用更多、更小的线程块。
gpu-launch-grid-threads = 网格在 `x` 方向有 { $threads } 个线程，而 { $gpu } 只允许 { $limit } 个。
gpu-launch-dynamic-shared = 它要求 { $size } 字节的动态共享内存，而在 { $gpu } 上最多只能有 { $limit } 字节。
gpu-launch-shared-arguments = 在 { $gpu } 上，核函数的参数也放在共享内存中。算上它们，一个线程块需要 { $size } 字节，而最多只能有 { $limit } 字节。
gpu-launch-registers = 线程块有 { $threads } 个线程时，在 { $gpu } 上每个线程最多有 { $limit } 个寄存器，而你指定了 { $registers } 个。请减小线程块或减少寄存器。
gpu-launch-registers-estimated = 线程块有 { $threads } 个线程时，在 { $gpu } 上每个线程最多有 { $limit } 个寄存器，而这个核函数估计需要 { $registers } 个。请减小线程块或使用 `__launch_bounds__`。如果你知道真实的个数，请在“性能”标签页中或用 `--registers` 设置。
gpu-registers-tight = 线程块有 { $threads } 个线程时，在 { $gpu } 上每个线程最多有 { $limit } 个寄存器，而这个核函数估计需要 { $registers } 个。估计比较粗略，所以这里照常启动；真实的 GPU 可能以 `cudaErrorLaunchOutOfResources` 拒绝。`__launch_bounds__({ $bound })` 可以确保放得下。
gpu-registers-estimated = 这个结果基于每线程 { $registers } 个寄存器的估计。nvcc 分配的可能更多或更少，那样真实 GPU 上能容纳的线程块数就会不同。
top-bar-menu = 菜单
gpu-caption = GPU 型号
gpu-sm-count = { $sms } 个 SM
gpu-with-sms = { $gpu }，{ gpu-sm-count }
gpu-nvidia = { $year } · { $family } · 计算能力 { $version }
gpu-amd = { $year } · AMD { $family }
gpu-character = { $id ->
        [gpu-8800gtx] 半线程束，严格的合并规则，16 个存储体；没有 `double` 和原子操作
        [gpu-gtx280] 半线程束内顺序任意；有 `double` 和整数原子操作
        [gpu-gtx580] 缓存行为 128 字节，32 个存储体，有 `printf`
        [gpu-gtx680] 32 字节的扇区，8 字节宽的存储体，有洗牌函数
        [gpu-t4] 各通道独立调度；`double` 很慢
        [gpu-a100] `double` 很快，L2 缓存很大
        [gpu-rtx4090] 时钟频率最高；`double` 很慢
        [gpu-h100] 模型是对照它检验的
       *[gpu-mi210] 线程束有 64 个通道，锁步执行
    }
gpu-limits = 每个 SM 可容纳 { $warps } 个线程束（每束 { $width } 个线程）、{ $registers } 个寄存器和 { $shared } KiB 共享内存。显存带宽最高 { $bandwidth } GB/s。
gpu-sms = SM 个数
gpu-sms-reset = 恢复为 { $sms }
gpu-unconfirmed = 这款 GPU 尚未证实的数据：{ $facts }。
gpu-fact-separator = ；
fact-fp64-rate = `double` 的速度
fact-l2-size = L2 的大小
fact-latencies = 各项延迟
fact-host-link = 与主机之间的传输速度
fact-copy-engines = 复制引擎
fact-concurrent-kernels = 能同时运行多少个核函数
fact-reserved-shared = 保留的共享内存
fact-recursion = 递归
fact-idle-lanes = 含空闲通道的非合并请求
fact-stores = 写入如何合并
fact-coalescing = 合并访问规则
fact-banks = 存储体规则
fact-wide-banks = 宽元素的存储体规则
rule-in-order = { $gpu } 分别处理每个半线程束，只有通道 k 访问对齐段中的第 k 个字时才合并。
rule-segments = { $gpu } 分别处理每个半线程束，以 32、64 或 128 字节的对齐段为单位。
rule-lines = { $gpu } 整行搬运对齐的 { $bytes } 字节缓存行。
rule-split = 每个元素 { $size } 字节时，{ $gpu } 一次处理 { $lanes } 个通道，以对齐的 { $bytes } 字节为单位。
transactions-count = { $transactions } 次事务
transactions-fewest = 这次{ access-noun }是合并访问：{ $lanes } 个通道用了 { transactions-count }、{ $bytes } 字节，在这里已是最少。
transactions-costly = 这次{ access-noun }用 { transactions-count }搬运了 { $bytes } 字节，而 { $least } 字节就够了，因为{ $cause }。
transactions-title-fewest = 这次{ access-noun }没有多搬运任何数据。
transactions-note = **一列就是一次事务：**{ $bytes ->
        [0] 对齐的 32、64 或 128 字节，整块搬运。
       *[other] 对齐的 { $bytes } 字节，整块搬运。
    }
transactions-spacing = 按地址排列；间隔没有画出
transactions-spacing-groups = 每 { $lanes } 个通道一个括号；间隔没有画出
transactions-summary = **{ transactions-count }**，{ $bytes } 字节，用到 { $percent }%
title-misaligned = 这次{ access-noun }没有对齐：相邻的元素从段的中间开始。
title-narrow = 元素太小，这款 GPU 无法合并这次{ access-noun }。
title-unshared = 每个通道都{ access-verbs }同一个元素，却各用一次事务。
title-out-of-order = 这次{ access-noun }的元素相邻，但顺序与通道不一致。
title-part = 这次{ access-noun }只用到了所搬运数据的一部分。
cause-segment-offset = 它从 { $segment } 字节段内偏移 { $bytes } 字节处开始
cause-narrow = { $gpu } 只合并 4、8 或 16 字节的元素
cause-unshared = { $gpu } 不能让多个通道共用一个元素
cause-out-of-order = 各通道不是按顺序各{ access-verb }一个元素
cause-part = { $gpu } 没有大小正好的事务
cause-runs = 它{ access-verbs }了 { $runs } 段互不相连的数据
advice-align = **改进方法：**让每个线程束从 { $bytes } 字节的整数倍处开始；对矩阵来说，可以填充每一行。
advice-narrow = **改进方法：**让每个通道一次取多个元素，例如 `uchar4` 或 `short2`。
advice-stage = **改进方法：**在全局内存和共享内存之间按顺序搬运数据，再从共享内存中挑选。
badge-lines = { $lines } 行/请求
badge-bytes = { $bytes } B/请求
badge-bytes-explained = 在 { $gpu } 上，`{ $code }` 的事务平均每个请求搬运 { $bytes } 字节全局内存，而最少只需 { $least } 字节。这是 { $requests } 个请求的平均值。
memory-lane-group = { $parts ->
        [2] 半线程束 { $number }
       *[other] 通道 { $first }–{ $last }
    }
memory-note-unconfirmed = { $gpu } 处理这种请求的规则尚未证实，请把这些数字当作估计。
rule-half-warp-banks = { $gpu } 的共享内存以 { $bytes } 字节为单位分布在 { $banks } 个存储体中，每个半线程束分别处理。
rule-kepler-banks = { $gpu } 的共享内存以 4 字节为单位分布在 { $banks } 个存储体中，但每个存储体有 8 字节宽。
advice-split-words = 在这款 GPU 上的**改进方法：**把元素中的每个 4 字节字分别放在各自的数组中。
banks-in-groups = 一次处理 { $lanes } 个通道，所以最少也要 { $ideal } 趟。
banks-in-rounds = 对每个半线程束，{ $size } 字节的元素要分 { $rounds } 个请求、每次一个字，所以最少也要 { $ideal } 趟。
banks-kepler = 相距 32 的两个字如果在同一段对齐的 64 个字之内，存储体一趟就能同时提供。
banks-title-halves = 线程束的两半各用一趟，没有冲突。
banks-title-kepler = 共用存储体的通道，要的正是它能同时提供的字。
banks-title-penalty = 每 { $lanes } 个通道都比存储体所需的多用一趟。
banks-cause-penalty = 在 { $gpu } 上，16 字节的访问大多要多花一趟
banks-cause-rounds = 元素的每个字都单独请求，有些存储体因此空闲
banks-cause-one-broadcast = { $gpu } 每趟只能向多个通道广播一个字
banks-cause-one-word = 各通道{ access-verb }同一个字的不同字节，而 { $gpu } 只能逐个处理
view-constant = 常量
rule-constant = 常量内存每趟提供一个地址，给{ $lanes ->
        [16] 半线程束
       *[other] 线程束
    }中所有需要它的通道。
constant-free = 这次读取是广播：{ $lanes } 个通道只用 { view-passes }。
constant-costly = 这次读取用了 { $passes } 趟，而 { $ideal } 趟就够了，因为各通道读的是常量内存的不同地址。
constant-title-free = { $groups ->
        [1] 所有通道要的都是同一个地址。
       *[other] 每个半线程束中，所有通道要的都是同一个地址。
    }
constant-title-costly = 要不同地址的通道只能轮流进行。
advice-constant = **改进方法：**常量内存中只放所有通道同时读取的数据。各通道各自查的表应放在共享内存或全局内存中。
compare-title = 比较 GPU
compare-about = 在九种型号上分别运行这次启动。
compare-question = 其他 GPU 运行这次启动会怎样？
compare-about-time = ≈ { $time }
compare-stopped = 比较已停止。
compare-failed = 比较中途出错。已完成的各行仍然有效。
compare-running = 正在各个 GPU 上运行……
compare-verdict = `{ $kernel }` 能在 { $all } 种 GPU 中的 { $count } 种上运行。{ $slowest } 的用时估计是 { $fastest } 的 { $times } 倍。
compare-few = { $count ->
        [0] 这次启动在任何一种 GPU 上都没能完成。
       *[other] 这次启动只在一种 GPU 上能完成。
    }
compare-detail = 计数遵循各 GPU 的规则。时间以及决定占用率的寄存器数都是估计值，模型只对照 H100 检验过。
compare-gpu = GPU
compare-time = 估计用时
compare-global = 搬运的全局内存
compare-passes = 共享和常量内存的趟数
compare-lanes = 工作中的通道
compare-occupancy = 占用率
compare-row-waiting = 等待中
compare-row-running = 运行中……
compare-row-left = 未运行
compare-none = 无
compare-count = { $count }
compare-excess = 最少值的 { $times } 倍
compare-limiter = { $limiter ->
        [registers] 受寄存器限制
        [shared] 受共享内存限制
        [blocks] 受线程块槽位限制
       *[warps] 受线程束槽位限制
    }
compare-demoted = `double` 当作 `float`
compare-narrow-mask = 32 位掩码已扩展
compare-not-launched = 在这款 GPU 上，程序没有进行这次启动就结束了。
compare-unfinished = 在这款 GPU 上，这次启动没能完成。
compare-too-long = 在这款 GPU 上，程序做了几倍的工作仍未结束，因此被停止。它可能会永远等下去。
pin-run = 固定这次运行
pin-remove = 取消固定
pin-again = 固定当前的运行
pin-restore = 回到它
pin-pinned = 已固定
pin-current = 当前
pin-same = 修改代码或换一款 GPU 来比较。
pin-waiting = 正在重新运行固定的程序……
pin-not-here = 这个标签页只显示当前的运行。固定的运行在左边各标签页里与它并排显示。
pin-failed = 固定的运行无法重放。
pin-badge = { $now } · 原为 { $before }
