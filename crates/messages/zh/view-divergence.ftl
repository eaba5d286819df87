divergence-no-steps = 这个线程束一步也没有执行。
divergence-if-splits = 第 { $line } 行的条件使线程束发散：{ $taken } 个通道为真，{ $others } 个为假。
divergence-loop-splits = 第 { $line } 行的循环使线程束发散：{ $taken } 个通道进入下一轮，{ $others } 个退出。
divergence-switch-splits = 第 { $line } 行的 `switch` 使线程束发散：它的 { $lanes } 个通道进入不同的分支。
divergence-barrier = 此时 { $lanes } 个通道中只有 { $active } 个到达第 { $line } 行的屏障。
divergence-barrier-whole = 线程束在第 { $line } 行的屏障处等待，直到其他线程都到达。
divergence-partial = 此时 { $lanes } 个通道中只有 { $active } 个执行第 { $line } 行。
divergence-partial-then = 此时 { $lanes } 个通道中只有 { $active } 个执行第 { $line } 行，下一次是 { $next } 个。
divergence-together = { $lanes ->
        [1] 线程束唯一的通道执行第 { $line } 行。
       *[other] 全部 { $lanes } 个通道一起执行第 { $line } 行。
    }
divergence-never = { $lanes ->
        [1] 这个线程束只有一个通道，不可能发散。
       *[other] 这个线程束从不发散：每一步都由全部 { $lanes } 个通道一起执行。
    }
divergence-elsewhere = 全部 { $lanes } 个通道一起执行第 { $line } 行，但线程束在别处发散了 { $splits } 次。
divergence-lesson = 线程束一次只执行一行，不进入某个分支的通道只能空等。时间自上而下。
divergence-detail-line = { $lesson }在整次启动中，第 { $line } 行的通道利用率为 { $percent }%。
divergence-detail-launch = { $lesson }在整次启动中，{ $splits ->
        [0] 没有线程束发散
        [1] 只有一个线程束发散了一次
       *[other] 线程束共发散 { $splits } 次
    }。
divergence-fold = 另有 { $steps } 步，已折叠
divergence-gap = 未记录的步骤
divergence-turn = 循环第 { $turn } 轮
divergence-turn-with = 循环第 { $turn } 轮：`{ $values }`
divergence-loop-ends = 循环结束
divergence-block-lesson = 每一排是执行到这一行的一个线程束，循环的轮次相同。被屏蔽的通道照样耗时，而整个线程束跳过一行则没有开销。
divergence-line = 第 { $line } 行
divergence-line-in-turn = 第 { $turn } 轮的第 { $line } 行
divergence-block-whole = { $warps ->
        [1] 线程块唯一的线程束
       *[other] { $warps } 个线程束都
    }以全部通道执行{ $place }。
divergence-block-clean = 没有线程束在{ $place }发散：{ $whole } 个以全部通道执行，{ $skipping } 个跳过。
divergence-block-partial = { $warps } 个线程束中，有 { $partial } 个执行{ $place }时部分通道被屏蔽。
divergence-block-unknown = { $warps } 个线程束中，已知有 { $known } 个执行了{ $place }；有些线程束没有记录到结束。
divergence-warp-skips = 线程束 { $warp } 跳过
divergence-warp-unknown = 线程束 { $warp }：未记录
table-masked = 在这一步，通道 { $lane } 被屏蔽。
table-barrier = 在这一步，通道 { $lane } 在屏障处等待。
table-test = 在这一步，通道 { $lane } 的条件为 `{ $outcome }`。
table-assigns = 在这一步，通道 { $lane } 把 `{ $target }` 设为 { $value }。
table-bad = 在这一步，通道 { $lane } 非法访问内存。
table-runs = 在这一步，通道 { $lane } 执行 `{ $code }`。
table-tested = 第 { $line } 行的 `{ $code }`
table-before = `{ $code }` 旧值
table-after = `{ $code }` 新值
view-scope = 显示的线程束
view-this-warp = 这个线程束
view-whole-block = 整个线程块
view-runs-apart = 在分支中执行
view-runs = 执行
view-masked = 被屏蔽
view-barrier = 屏障
view-barrier-legend = 屏障
view-line-heading = 行
view-lane-heading = 通道
view-active-heading = 活跃
view-split = 发散
view-rejoin = 汇合
view-values = 这一步各通道的值
