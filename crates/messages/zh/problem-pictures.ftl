problem-times = { $count } 次
problem-open = 查看原因
problem-go = 转到这一步
problem-generated = 在生成的 `main()` 中
repair-insert = 添加 `{ $code }`
mark-race = 竞争：{ $access }
mark-no-barrier = 缺少屏障
mark-no-wait = 缺少等待
witness-in-block = 线程束 { $warp }，通道 { $lane }
witness-in-grid = 线程块 { $block }，线程束 { $warp }
access-does =
    { $action ->
        [read] 读取 { $element }
        [write] 写入 { $element }
        [queued] 只把工作排入队列
        [clock] 读取时钟
       *[update] 更新 { $element }
    }
crossing-verb =
    { $action ->
        [read] 读取
        [write] 写入
       *[update] 更新
    }
crossing-order = 预期顺序
crossing-time = 时间
crossing-race = 竞争
crossing-issued = 在第 { $line } 行入队
crossing-exit = 程序结束。
crossing-missing =
    { $remedy ->
        [barrier] 缺少屏障
        [split] 缺少屏障
        [warpBarrier] 缺少线程束屏障
        [atomic] 不是原子操作
        [ownElement] 同一个元素
        [newLaunch] 屏障不能跨线程块
       *[wait] 缺少等待
    }
row-lane = 通道 { $lane }
row-warp = 线程束 { $warp }
row-block = 线程块 { $block }
order-either = 两种顺序 GPU 都可能采用，结果可能不同。
order-title =
    { $run ->
        [this] 这次运行：
       *[another] 另一次运行：
    }{ $first ->
        [read] 读取在先
        [row] { $row ->
            [upper] 上方
           *[lower] 下方
        }的写入在先
       *[write] 写入在先
    }
order-overlap = 双方都读完才写入
order-in-turn = 一方结束，另一方才开始
access-writes-value = 把 { $value } 写入 { $element }
order-value =
    { $hazard ->
        [write] `{ $element } = { $value }`
       *[read] 读到 `{ $value }`
    }
order-lost = 丢失一次更新
order-lucky = 碰巧正确
order-wrong =
    { $hazard ->
        [read] 尚未写入
        [overwrite] 已被覆盖
       *[write] 丢失一个值
    }
strip-racing =
    { $extent ->
        [all] `{ $array }` 的全部 { $count } 个元素都有数据竞争
        [more] `{ $array }` 至少有 { $count } 个元素有数据竞争
       *[some] `{ $array }` 的 { $length } 个元素中，{ $count } 个有数据竞争
    }
strip-unordered = { $racing }。
strip-ordered = { $racing }；{ $reversed ->
        [0] 这次运行碰巧顺序都对。
       *[other] 这次运行中有 { $reversed } 个顺序错了。
    }
strip-reversed = 有竞争
strip-lucky = 有竞争，但顺序正确
strip-safe = 未发现竞争
overrun-array = `{ $array }` 有 { $length } 个元素
overrun-reach = 越界的下标从 { $low } 到 { $high }。
waiting-group =
    { $count } 个线程{ $fate ->
        [waits] 在此等待
        [named] 在掩码中
        [unnamed] 不在掩码中
       *[skipped] 绕过了它
    }
waiting-here = 位于这一行
waiting-astray = 没有按要求参与
waiting-other = 其他线程
waiting-rows = 每个方格是线程块中的一个线程，每一排是一个线程束。
journey-origin = 起初没有值
journey-gap = 没有代码写入它。
journey-gap-element = 没有代码给 `{ $element }` 赋值。
journey-read = 被读取，这本身无害
journey-used = { $who }使用了它
another-run = 换一种顺序运行
another-seed = 线程块和线程束按种子 { $seed } 决定的顺序轮流执行。
another-reset = 回到种子 0
another-running = 正在换一种顺序运行……
another-same = 换了 { $tries } 种顺序，输出都没有变。{ $race ->
        [yes] 这只是运气，不能证明正确：数据竞争依然存在。
       *[no] {""}
    }
another-changed = 输出变了，最先不同的是输出的第 { $line } 行。{ $race ->
        [yes] 正确程序的结果不依赖于执行顺序。
       *[no] 没有数据竞争时，原因可能是核函数中的 `printf`、浮点数的原子操作、原子操作的返回值，或打印出的时间。
    }
another-before = 之前
another-after = 现在
