debug-the-host = 主机
debug-thread = 线程块 { $block } 的线程 { $thread }
debug-host-ran = 主机执行了 `{ $function }` 中的第 { $line } 行。
debug-host-calls = 在 `{ $function }` 中的第 { $line } 行，主机调用一个函数。
debug-host-launch-begins = GPU 开始第 { $launch } 次启动时，主机在第 { $line } 行。
debug-warp-ran-whole = 线程束 { $warp } 以全部 { $lanes } 个通道执行了第 { $line } 行。
debug-warp-ran = 线程束 { $warp } 以 { $lanes } 个通道中的 { $active } 个执行了第 { $line } 行。
debug-warp-calls = 在第 { $line } 行，线程束 { $warp } 以 { $lanes } 个通道中的 { $active } 个调用一个函数。
debug-warp-at-barrier = 线程束 { $warp } 的 { $lanes } 个通道中有 { $active } 个到达了第 { $line } 行的屏障。
debug-thread-sits-out = { $who } 不参与这一步。
debug-thread-faulted = { $who } 使用了不该使用的内存。原因见“问题”。
debug-thread-touches-nothing = { $who } 在这一步没有使用数组。
debug-thread-read = { $who } 读取了 `{ $reads }`。
debug-thread-wrote = { $who } 写入了 `{ $writes }`。
debug-thread-read-and-wrote = { $who } 读取了 `{ $reads }`，写入了 `{ $writes }`。
debug-step-ends-run = 这一步没有执行完，显示的是它之前的值。
debug-warp-never-ran = 那个线程束一步也没有执行，所以显示另一个。
debug-replaying-launch = 正在重放第 { $launch } 次启动：{ $done }/{ $blocks } 个线程块
debug-replaying-host =
    { $launches ->
        [0] 正在重放主机代码
       *[other] 正在重放第 { $launches } 次启动之后的主机代码
    }
debug-no-step-after = 这一步之后没有这样的步骤。
debug-no-step-before = 这一步之前没有这样的步骤。
debug-sighting-not-found = 那个问题在你自己的代码中没有对应的步骤。
debug-no-breakpoints = 请先设置断点：在编辑器中单击行号。
debug-no-breakpoint-after = 这一步之后没有线程停在断点上。
debug-no-breakpoint-before = 这一步之前没有线程停在断点上。
debug-condition-never-evaluated = 断点的条件在任何线程中都算不出值。{ $reason }
debug-breakpoint-without-code = 这一行没有要执行的代码。
debug-not-an-expression = 这不是 C 表达式。可以试试 `a[i] + 1` 这样的写法。
debug-expression-too-long = 表达式最多 { $limit } 个字节。
debug-expression-unsupported = 调试器不能计算这种表达式。
debug-expression-assigns = 这里的表达式不能修改变量。如果要比较，请写 `==`。
debug-expression-calls = 调试器只能调用 `min`、`max`、`abs`、`fabs`、`isnan`、`isinf` 和容器的 `size()`。
debug-unknown-name = 这一步没有 `{ $name }`。
debug-no-member = `{ $owner }` 没有成员 `{ $name }`。
debug-needs-axis = 请加上 `.x`、`.y` 或 `.z`。
debug-not-a-number = `{ $name }` 不是数。请写出它的某个成员。
debug-not-a-pointer = `{ $name }` 没有可读取的元素。
debug-no-address = 这个值不在内存中，所以没有地址。
debug-bad-operands = 这个运算符不接受这些类型的值。
debug-divides-by-zero = 这里除以了零。
debug-out-of-bounds = 这超出了数组的范围。
debug-bad-pointer = 它指向的内存现在不存在。
debug-space-shared = 共享
debug-space-global = 全局
debug-space-local = 局部
debug-space-host = 主机
debug-space-managed = 托管
debug-space-constant = 常量
debug-array-summary =
    { $unwritten ->
        [0] { $space }内存中的 { $length } × `{ $element }`
       *[other] { $space }内存中的 { $length } × `{ $element }`，其中 { $unwritten } 个从未写入
    }
debug-array-cut = 只画出了前 { $shown } 格。表格可以显示任何一格。
debug-writer-nobody = 到这一步为止，还没有谁写过 `{ $element }`。
debug-writer-initial = `{ $element }` 仍是它的初始值。
debug-writer-set-up = `{ $element }` 是在启动之前按启动面板的设置填入的。
debug-writer-thread = { $who } 在第 { $launch } 次启动（`{ $kernel }`）的第 { $line } 行写入了 `{ $element }`。
debug-writer-queued = `{ $element }` 是由第 { $line } 行排入队列的工作写入的：`{ $code }`
debug-writer-host = 主机在第 { $line } 行写入了 `{ $element }`：`{ $code }`
debug-arrays = 数组
debug-no-arrays = 这里没有哪个变量是数组或指向数组。
debug-array-keep = 一直显示这个数组
debug-array-follow = 恢复为显示每一步所用的数组
debug-array-label = { $name }：{ $summary }。用方向键选择元素。
debug-look = 数组的画法
debug-look-table = 表格
debug-look-heat = 热图
debug-look-grey = 灰度
debug-look-rgb = RGB
debug-look-rgba = RGBA
debug-member = 成员
debug-row-length = 行长
debug-legend-read = 这一步读取
debug-legend-written = 这一步写入
debug-legend-unwritten = 从未写入
debug-legend-not-finite = 无穷大或 NaN
debug-cell = 元素
debug-writer-hint = 单击一个元素，查看是谁写的。
debug-writer-ask = 是谁写的？
debug-writer-go = 转到那一步
debug-film-play =
    { $launches ->
        [1] 显示启动之后的样子
       *[other] 逐次启动播放
    }
debug-film-pause = 暂停播放
debug-film-launch = 显示哪次启动之后的数组
debug-film-frame = 第 { $launch } 次启动（`{ $kernel }`）之后
debug-film-close = 回到这一步
debug-film-waiting = 程序结束后开始播放。
debug-film-empty = 没有哪次启动修改这个数组。
debug-no-steps = 这个程序没有执行你的任何一行代码，所以无法单步执行。
debug-stop = 停止搜索
debug-side = 哪一端的代码
debug-side-host = 主机
debug-side-gpu = GPU
debug-step-by = 步进单位
debug-stride-line = 行
debug-stride-line-hint = 一行，进入调用和启动（{ $key }；按住 Shift 则后退）
debug-stride-over = 跳过调用
debug-stride-over-hint = 本函数的一行，跳过调用和启动（{ $key }；按住 Shift 则后退）
debug-stride-out = 跳出
debug-stride-out-hint = 跳出这个函数或这次启动（{ $key }；按住 Shift 则后退）
debug-stride-barrier = 屏障
debug-stride-barrier-hint = 到这个线程束的下一个屏障（{ $key }；按住 Shift 则后退）
debug-stride-warp = 线程束
debug-stride-warp-hint = 直到一个线程束到达屏障或结束，轮到下一个（{ $key }；按住 Shift 则后退）
debug-stride-block = 线程块
debug-stride-block-hint = 到下一个线程块的同一步（{ $key }；按住 Shift 则后退）
debug-stack = 调用栈
debug-call = `{ $function }`，第 { $line } 行
debug-variables = 变量
debug-changed = 被这一步修改
debug-show-array = 画出 { $name }
debug-watch-add = 添加监视
debug-watch-hint = 添加监视，例如 a[i] + 1
debug-watch-remove = 不再监视 { $text }
debug-breakpoints = 断点
debug-breakpoints-none = 在编辑器中单击行号，或在那一行按 F9，即可设置断点。
debug-breakpoints-run = F8 运行到任一线程的下一个断点，Shift-F8 回到上一个。
debug-breakpoint = 第 { $line } 行
debug-breakpoint-in-file = { $file }，第 { $line } 行
debug-breakpoint-remove = 删除断点：{ $place }
debug-condition = 条件：{ $place }
debug-condition-hint = 仅当……，例如 threadIdx.x == 5
