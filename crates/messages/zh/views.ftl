access-noun = { $kind ->
        [load] 读取
        [store] 写入
       *[atomic] 原子操作
    }
access-verb = { $kind ->
        [load] 读取
        [store] 写入
       *[atomic] 更新
    }
access-verbs = { $kind ->
        [load] 读取
        [store] 写入
       *[atomic] 更新
    }
view-code = `{ $code }`
view-warp = 线程束 { $warp }
view-passes = { $passes } 趟
view-keys = 用方向键移动选中项。
trace-cut = 这个线程束运行太久，无法完整记录。第 { $steps } 步之后，只保留它此前没执行过的行。
trace-cut-unfinished = 记录结束时，这个线程束仍在运行。第 { $steps } 步之后，只保留它此前没执行过的行。
trace-block-too-long = 这个线程块运行太久，记录在这个线程束结束之前就停止了。
trace-unfinished = 运行到此处时，这个线程束还没有结束。
coverage-once = { $length } 个元素中写入了 { $written } 个，{ $written ->
        [1] 只写一次
       *[other] 各写一次
    }
coverage-repeated = { $length } 个元素中写入了 { $written } 个，{ $written ->
        [1] 写了不止一次
       *[other] 有的不止一次
    }
badge-sectors = { $sectors } 扇区/请求
badge-sectors-explained = `{ $code }` 每个请求访问全局内存的 { $sectors } 个扇区，而按字节数需要 { $ideal } 个。这是 { $requests } 个请求的平均值。
badge-conflict = { $ways } 路冲突
badge-no-conflict = 无冲突
badge-passes-explained = `{ $code }` 每个请求访问共享内存要 { $passes } 趟，最少可以是 { $ideal } 趟。这是 { $requests } 个请求的平均值。
badge-constant = { view-passes }/请求
badge-constant-explained = 常量内存每趟只处理一个地址，`{ $code }` 平均每个请求要 { $passes } 趟。
badge-lanes = { $percent }% 通道
badge-lanes-explained = 线程束执行这一行时，平均有 { $percent }% 的通道参与。
badge-small-block-explained = { $threads } 个线程的线程块要占 { $lanes } 个通道，因为线程束不能跨线程块。多余的通道在每一行都空闲。
threads-all = { $threads } 个线程
threads-some = { $threads } 个线程中的 { $writers } 个
threads-whole-array = `{ $array }` 的 { $length } 个元素
threads-part-of-array = `{ $array }` 的 { $length } 个元素中的 { $written } 个
threads-exact = { $threads ->
        [1] 一个线程写入 { $what }。
       *[other] { $threads } 个线程负责 { $what }，每个线程一个。
    }
threads-spare = { $threads } 个线程负责 { $what }，所以有 { $spare } 个线程空闲。
threads-few-write = 只有 { $who }写入 { $what }。
threads-several-each = { $who }写入 { $what }{ $writers ->
        [1] 。
       *[other] ，平均每个线程写 { $each } 个。
    }
threads-miss = { $who }写入 { $what }，还有 { $missed } 个没有写入。
threads-rewrite = { $who }写入 { $what }，有的元素写了不止一次。
threads-atomic = { $who }用原子操作更新 { $what }。
threads-only-shared = { $threads } 个线程运行，没有向共享内存之外写入任何内容。
threads-no-stores = { $threads } 个线程运行，没有向全局内存或共享内存写入任何内容。
threads-faulted = { $threads } 个线程中有 { $faulted } 个非法访问内存。
threads-faulted-at-least = { $threads } 个线程中至少有 { $faulted } 个非法访问内存。
threads-unfinished = 这次启动尚未完成：此时 { $threads } 个线程中有 { $finished } 个已结束。
threads-detail = 每个方格是一个执行核函数的线程。点击任一方格即可跟踪它。
threads-detail-blocks = 线程太多，无法一次画出，所以每个方格先代表一个含 { $threads } 个线程的线程块。点击可查看其内部。
threads-page = 只画出了选中线程块附近的线程块 { $x }。
threads-page-2d = 只画出了选中线程块附近 x 为 { $x }、y 为 { $y } 的线程块。
threads-unsurveyed = 只保留了前 { $threads } 个线程各自做了什么。
threads-skip = 跳过 **{ $blocks } 个线程块**，每块 **{ $size } { $unit ->
        [thread] 个线程
        [column] 列
       *[row] 行
    }**
threads-then = 再数 { $more } { $unit ->
        [thread] 个：线程 { $place }
        [column] 列：第 { $place } 列
       *[row] 行：第 { $place } 行
    }
threads-then-variable = 再加 { $more }：`{ $name }` = { $place }
threads-block = 线程块 { $block }
threads-warp-working = { $working }/{ $width } 个通道在工作
threads-warp-faulted = { $faulted } 个通道非法访问
threads-warp-unfinished = 未结束
threads-finds-element = 线程块 { $block } 的线程 { $thread } 算出哪个元素归自己处理。
threads-finds-place = 线程块 { $block } 的线程 { $thread } 由这些值得知自己的位置。
element-written = 它把 { $value } 写入 `{ $element }`。
element-shared = 它把 { $value } 写入共享内存中的 `{ $element }`。
element-struct = 它写入 `{ $element }`。
element-atomic = 它的原子操作把 `{ $element }` 从 { $before } 更新为 { $after }。
element-bad = 它试图写入 `{ $element }`，这是非法访问。
element-none = 它没有写入全局内存或共享内存。
element-none-after-test = 它没有写入。它最后判断的条件是第 { $line } 行的 `{ $code }`，结果为 `{ $outcome }`。
element-none-after-loop = 它没有写入。它最后判断的是第 { $line } 行的循环条件。
element-unrecorded = 在已记录的各步中，它没有写入。
element-note = 这次启动结束时的 `{ $array }`
element-note-unfinished = 这次启动进行到此时的 `{ $array }`
element-note-one-of = 它在这里的 { $stores } 次写入之一；这次启动结束时的 `{ $array }`
element-note-offset = `{ $pointer }` 指向一个更大数组的内部，这里是那个数组的下标。
view-thread-working = 有写入
view-thread-idle = 空闲：没有写入
view-thread-faulted = 非法访问
view-thread-absent = 未结束
view-thread-selected = 选中的线程
view-block-working = 所有线程都写入
view-block-mixed = 部分空闲
view-block-idle = 全部空闲
view-block-faulted = 非法访问
view-block-absent = 未结束
view-block-selected = 选中的线程块
view-block-label = 线程块 { $block }
view-block-labels = 标注：`threadIdx` { $axes }
view-block-text = { $block }，按线程束排列。已选中线程束 { $warp }：{ $lanes }。
view-warp-meaning = 线程束是一起执行的 { $width } 个线程（即它的通道）。
view-slice = z 方向切片
view-slice-value = `blockIdx.z` { $block }，`threadIdx.z` { $thread }
view-index = 下标
view-element-written = 这次启动已写入
view-element-unwritten = 这次启动未写入
view-element-outside = 数组之外
