memory-none = 这个线程束没有向全局内存、共享内存或常量内存发出请求。
memory-none-recorded = 在已记录的各步中，这个线程束没有向全局内存、共享内存或常量内存发出请求。
memory-bad = 在 `{ $code }` 中，有 { $lanes } 个通道非法访问内存。
memory-detail-global = 一个线程束执行一次读取或写入，就是一个请求。
memory-detail-shared = 共享内存以 { $bytes } 字节为单位，依次分布在 { $banks } 个存储体上。
memory-detail = { $lesson }这是执行第 { $line } 行的线程束 { $warp }。
memory-detail-nearest = { $lesson }这一步没有请求，所以显示线程束 { $warp } 最近的请求，在第 { $line } 行。
memory-site = { $line }：{ access-noun } `{ $code }`
memory-site-sectors = { $sectors } 个扇区
memory-lanes = { $lanes } 个通道
memory-lane = 通道 { $lane } { access-verbs } `{ $element }`
memory-lane-bad = 通道 { $lane } 非法访问 `{ $element }`
memory-lane-masked = 通道 { $lane } 不参与
memory-note-bad = 地址非法的通道标有叉号，不计入本图的统计。
memory-note-atomic = 这里把原子操作按写入来统计，只是估计。更新同一地址的通道还要轮流进行，图中没有画出。
memory-note-requests = 只记录了这条语句的前 { $requests } 个请求。
memory-note-sites = 这个线程束的代码中有 { $sites } 处访问，列表只显示选中项附近的 { $shown } 处。
memory-note-local = 第 { $line } 行的 `{ $code }` 位于线程自己的局部内存。编译器可能把它放在寄存器中，所以不显示开销。
view-space = 内存空间
view-global = 全局
view-shared = 共享
view-sites = 这个线程束的访问
view-site = 第 { $line } 行 `{ $code }`
sectors-coalesced = 这次{ access-noun }是合并访问：{ $lanes } 个通道{ access-verb } { $bytes } 字节，用了 { $sectors } 个扇区，已是最少。
sectors-one-lane = 一个通道{ access-verbs } { $bytes } 字节，也要用一整个扇区。
sectors-same = { $lanes } 个活跃通道都{ access-verb }同一个地址，所以这次{ access-noun }只涉及 1 个扇区。
sectors-costly = 这次{ access-noun }本来 { $ideal } 个扇区就够，却用了 { $sectors } 个，因为{ $cause }。
cause-offset = 它从扇区内偏移 { $bytes } 字节处开始
cause-holes = 它的 { $lanes } 个活跃通道之间夹着被屏蔽的通道
cause-struct = 每个通道只{ access-verbs } { $element } 字节结构体中的 { $size } 字节
cause-strided = 各通道{ access-verb }的地址相距 { $bytes } 字节
cause-mostly-strided = 多数相邻通道{ access-verb }的地址相距 { $bytes } 字节
cause-runs-offset = 它{ access-verbs } { $runs } 段互不相连的数据，且并非每段都与扇区对齐
cause-runs-short = 它{ access-verbs } { $runs } 段互不相连的数据，各段在扇区中间就结束了
cause-groups = 各通道{ access-verb } { $addresses } 个互不相邻的元素
cause-scattered = 各通道{ access-verb }的地址很分散
cause-arrays = 各通道{ access-verb }不同的数组
title-empty = 这个请求中没有一个通道的地址合法。
title-bad = 这次{ access-noun }中有 { $lanes } 个通道的地址非法。
title-one-lane = 只有一个通道参与这次{ access-noun }。
title-same = { $kind ->
        [load] 这次读取是广播：每个通道得到同一个元素。
        [store] 每个通道都写同一个元素，只有一个生效。
       *[atomic] 各通道依次更新同一个元素。
    }
title-coalesced = 这次{ access-noun }是合并访问：各通道{ access-verb }相邻元素。
title-partial = 这次{ access-noun }是合并访问，但只有 { $lanes } 个通道参与。
title-sharing = 这次{ access-noun }是合并访问：各通道共用 { $elements } 个相邻元素。
title-coalesced-runs = 这次{ access-noun }是合并访问：{ $runs } 段相邻元素填满了各自的扇区。
title-packed = 这次{ access-noun }没有用到多余的扇区。
title-offset = 这次{ access-noun }有偏移：相邻元素多跨了一个扇区。
title-holes = 这次{ access-noun }有空洞：被屏蔽通道的字节没有用上。
title-member = 这次{ access-noun }只访问每个结构体的一个成员。
title-piece = 结构体每次复制 { $size } 字节，这次{ access-noun }是其中一部分。
title-strided = 这次{ access-noun }有跨度：各通道之间的字节被跳过。
title-strided-apart = 这次{ access-noun }有跨度：每个通道各占一个扇区。
title-runs = 这次{ access-noun }分成了互不相连的 { $runs } 段。
title-groups = 这次{ access-noun }的各通道共用 { $addresses } 个互不相邻的元素。
title-scattered = 这次{ access-noun }是分散的：地址之间没有固定跨度。
title-arrays = 这次{ access-noun }涉及不止一个数组。
advice-offset = **代价很小：**每个请求只多一个扇区。让每个线程束从 { $bytes } 字节的整数倍处开始即可消除。
advice-struct = **解决办法：**把每个成员单独存成一个数组，使相邻通道访问相邻字节。如果核函数也用到其他成员，缓存可能已经抵消了部分开销。
advice-column = **解决办法：**让 `threadIdx.x` 沿行而不是沿列变化。如果像转置那样总有一方要按列访问，就用共享内存分块中转。
advice-strided = **解决办法：**调整数据布局或下标，使相邻线程访问相邻元素。
advice-runs = **改进办法：**让每一段从 { $bytes } 字节的整数倍处开始（矩阵可以填充各行），或在 x 方向加宽线程块，减少每个线程束的段数。
sectors-note = **一列是一个扇区：**{ $bytes } 字节，即 { $count } 个这样的值。内存只按整个扇区搬运。
sectors-adjacent = { $lines ->
        [0] 没有扇区
        [1] 在一个 { $bytes } 字节的缓存行内
       *[other] 彼此相邻，位于 { $lines } 个 { $bytes } 字节的缓存行中
    }
sectors-spaced = 扇区之间相距 { $bytes } 字节；间隔未画出
sectors-apart = 扇区之间的间隔未画出
sectors-at = 位于字节 { $byte }
sectors-summary = **{ $sectors } 个扇区**，{ $lines } 个缓存行，利用率 { $percent }%
view-useful-bytes = 有用 { $bytes } B
view-wasted-bytes = 浪费 { $bytes } B
plan-elements = 它访问 `{ $array }` 的 { $elements } 个元素。
plan-row = 它沿 `{ $array }` 的一行访问。
plan-column = 它沿 `{ $array }` 的一列访问。
plan-rows = 它访问 `{ $array }` 的 { $rows } 行。
plan-between = { $elements ->
        [1] 元素 { $range }
       *[other] 在元素 { $range } 之内
    }
plan-rectangle = 第 { $row_range } 行，第 { $column_range } 列
plan-size = 长度 { $length }
plan-size-2d = { $rows } × { $columns }
plan-part = { $size }（部分）
view-row-length = 行长
shape-set = 由你设置
shape-type = 来自它的类型
shape-index = 来自下标中的 `{ $code }`
shape-none = 无；按宽度换行
banks-costly = 这次{ access-noun }本来 { $ideal } 趟就够，却用了 { $passes } 趟，因为{ $cause }。
banks-cause-strided = 各通道{ access-verb }的地址相距 { $words } 个字
banks-cause-collision = 多个通道要同一存储体中不同的字，例如存储体 { $bank }
banks-free = 这次{ access-noun }没有存储体冲突：{ $lanes } 个通道用 { $passes } 趟完成。
banks-atomic-collides = 这次原子操作没有存储体冲突，但更新同一个字的通道要轮流进行。
banks-title-one = { $lanes } 个通道都要访问存储体 { $bank }，只能轮流进行。
banks-title-some = { $lanes } 个通道使用 { $banks } 个存储体，有些通道必须等待。
banks-title-own = 各通道访问的存储体互不相同，可以同时进行。
banks-title-sharing = 共用存储体的通道要的是同一个字。
banks-title-groups = 较宽的元素分组处理，每组都没有冲突。
banks-extra = { $extra ->
        [0] 没有多余的趟数
       *[other] 多用 { $extra } 趟
    }
banks-served = 通道 { $lane } 在第 { $pass } 趟完成
banks-rule = 一个存储体每趟提供一个 { $bytes } 字节的字。{ $unused ->
        [0] { "" }
       *[other] 有 { $unused } 个存储体空闲。
    }
banks-sharing = 一个存储体每趟提供一个 { $bytes } 字节的字，需要它的通道都能得到。
banks-wide = 每个元素 { $size } 字节，一次处理 { $lanes } 个通道，所以最少也要 { $ideal } 趟。
banks-layout = 每过 { $banks } 个字，存储体编号从头开始。
banks-layout-rows = 每行 { $words } 个字：{ $shift ->
        [0] 各行都从同一个存储体开始
       *[other] 每行的起点后移 { $shift } 个存储体
    }。
banks-row = 第 { $row } 行
banks-from = 从 [{ $index }] 起
banks-lane = 通道 { $lane } { access-verbs } `{ $element }`
banks-word = 即字 { $word }
banks-word-in-row = 字 { $row } × **{ $length }** + { $column } = { $word }
banks-word-of-byte = 字节 { $byte } 在字 { $word } 中
banks-modulo = { $word } mod { $banks } = **存储体 { $bank }**
advice-padding = **{ $passes ->
        [1] 解决
       *[other] 改进
    }办法：**把 `{ $array }` 的每行从 { $row } 个元素填充到 { $padded } 个。这样这个请求只需 { $passes } 趟。
advice-bank-stride = **解决办法：**让相邻通道访问相邻元素，或下标相差奇数的元素。
view-lane = 通道
view-bank = 存储体
view-pass = 趟
view-bank-layout = 数组的一部分，每个元素上标有它所在的存储体。
