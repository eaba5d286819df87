link-cut-short = 这个链接被截断了，其中的程序无法读取。聊天和邮件软件常会截断长链接。请让对方再发一次，例如放在文本文件附件中。
link-damaged = 这个链接已损坏：有一部分在传递中被改动或丢失。请让对方再发一次。
link-invalid = 这个链接的内容不符合 Warpglass 的要求：{ $detail }。
link-newer = 这个链接是由更新的 Warpglass 生成的。请重新加载页面以获取最新版本，然后再试。
link-too-large = 一个链接最多包含 { $limit } MiB 文本。
link-file-count = 一个链接必须包含 1 到 { $limit } 个文件。
link-file-name = 链接中的每个文件都要有各不相同的名字，不能换行，最长 { $limit } 个字符。
link-unknown-gpu = 这个链接要求使用 GPU `{ $name }`，而这个版本的 Warpglass 没有它。
nothing-to-run = 还没有可运行的内容。请写一个核函数，例如 `__global__ void hello() {"{}"}`，或写一个 `main()`。
main-show = 显示 main()
main-note = 你的代码没有 `main()`，所以 Warpglass 根据启动设置写了这一个。
main-keep = 把它加入 `{ $name }` 并编辑
fill-zeros = 全 0
fill-ones = 全 1
fill-ramp = 0, 1, 2, …
fill-shuffled = 打乱的下标
fill-digits = 随机，0 到 9
fill-random = 随机，−9 到 9
output-unwritten = 没有写入任何元素
output-coverage = `{ $name }`：{ $coverage }
link-not-opened = 链接未能打开，因为 Warpglass 没有加载成功或出了故障。请检查网络连接，然后重新加载页面。
product-name = Warpglass
origin-link = 从链接打开
origin-draft = 你的草稿
theme-light = 使用浅色主题
theme-dark = 使用深色主题
dismiss = 关闭
share = 分享
share-making = 正在生成链接……
share-copied = 链接已复制。
share-copy-it = 请复制这个链接。
share-failed = 未能生成链接，请重试。
share-link = 链接
share-activity = 改为链接到{ $kind ->
        [lesson] 这一课
       *[challenge] 这个挑战
    }
share-activity-note = 这个链接打开的是学习者看到的样子，不含你的修改。
share-note = 你的代码、启动设置和选择都在链接本身之中，不会上传任何内容。
share-long = 它有 { $length } 个字符，有些聊天软件会截断长链接。
download = 下载
download-save = 保存 `{ $name }`
download-with-main = 其中包含生成的 `main()`。
download-build = 有 NVIDIA GPU 时，可以这样编译和运行：
examples = 示例
drafts = 草稿
drafts-new = 新建空白程序
drafts-note = 你编辑过的内容都保存在这个浏览器的这里。打开示例或链接不会覆盖它们。
drafts-delete = 删除这份草稿
drafts-delete-sure = 删除？
drafts-held = 未保存：关闭此标签页后就会丢失
drafts-newer = 另有 { $count } 份草稿是较新版本的 Warpglass 保存的。请重新加载页面以获取该版本。
drafts-not-saved = 此浏览器的存储空间已满或被禁用，你的修改没有保存。在关闭此标签页之前，它仍留在**草稿**里。请用**分享**或**下载**保留它，或删除旧草稿。
files-add = 添加文件
files-new = 新建文件
files-open = 打开文件……
files-name = 文件名
files-rename = 单击以重命名
files-close = 关闭 { $name }
files-drop = 拖入源文件或文件夹
files-drop-hint = 也可以把文件或文件夹拖到页面上。
files-none = 没有打开任何文件：其中没有 .cu、.cpp、.h 这样的源文件或头文件。
files-too-many = 没有添加任何文件：最多只能打开 { $limit } 个。请只选同一个程序的文件。
files-too-large = 没有打开任何文件：这些文件超过了 { $limit } MiB。请只选同一个程序的文件。
files-unreadable = 没有打开任何文件：浏览器无法读取它们。
editor-label = { $name } 的代码。先按 Esc 再按 Tab 可离开编辑器。
editor-placeholder = 编写或粘贴一个 CUDA 核函数，或整个程序。
status-starting = 正在加载……
status-live = 边写边运行
status-running = 运行中……
status-stopped = 已停止
status-not-compiled = 无法编译
status-failed = 未能运行
run-stop = 停止
run-continue = 继续
run-progress = 正在运行 `{ $kernel }`：已完成 { $done }/{ $blocks } 个线程块。
run-progress-host = 正在运行主机代码。
run-stopped = 已在 `{ $kernel }` 中停止，完成了 { $done }/{ $blocks } 个线程块。图中显示的是到目前为止的运行。
run-stopped-host = 已在主机代码中停止。图中显示的是到目前为止的各次启动。
run-replaying = 正在为这幅图重放 `{ $kernel }`：已完成 { $done }/{ $blocks } 个线程块。
engine-crashed = Warpglass 自身在这个程序上出了故障，或内存不足。你的代码没有丢失，下次编辑时会重新开始。
engine-unloadable = Warpglass 未能加载，请检查网络。它需要支持 WebAssembly SIMD 的浏览器，2023 年以来的浏览器都支持。
engine-retry = 重试
divider = 拖动可以调整代码的宽度，双击可以还原。
panel-fold = 折叠或展开{ $name }
tab-code = 代码
tab-threads = 线程
tab-memory = 内存
tab-divergence = 分支发散
tab-not-loaded = 这个标签页未能下载。请检查网络后重新加载页面。
tab-webgpu = 我的 GPU
tab-problems = 问题
picture-loading = 正在获取模拟器……
picture-not-compiled = 代码通过编译后就会显示图。
picture-no-launch = 这个程序没有运行核函数，所以没有可画的内容。启动的写法是 `kernel<<<blocks, threads>>>(arguments)`。
launch = 启动
launch-totals = { $blocks } 个线程块 × { $threads } 个线程 = { $total }
launch-kernel = 核函数
launch-template = 模板
launch-grid = 网格
launch-grid-side = 网格 { $axis }
launch-block = 线程块
launch-block-side = 线程块 { $axis }
launch-shared = 共享
launch-shared-bytes = 字节的动态共享内存
launch-arguments = 参数
launch-fill = { $name } 的内容
launch-size = { $name } 的元素个数
launch-reset = 重置
launch-reset-note = 重新根据核函数推断启动设置
launch-line = 第 { $line } 行
launch-constants = 常量
launch-command-line = 命令行参数
launch-other-program = 这个文件是一个独立的程序，现在运行的是 `{ $name }`。
launch-run-this = 运行这一个
output = 输出
output-generated = 只有核函数，输入是生成的
output-exit = 退出码 { $code }
output-crashed = 程序崩溃了
output-cut-short = 运行被中止
output-old = 来自上一次通过编译的运行
output-none = 没有任何输出。
output-dropped = 另有 { $bytes } 字节的输出没有显示。
transport-back = 后退一步
transport-back-keys = 后退一步（逗号）。按住 Shift 则退到上一个屏障。
transport-forward = 前进一步
transport-forward-keys = 前进一步（句点）。按住 Shift 则进到下一个屏障。
transport-play = 播放
transport-play-keys = 播放（空格）
transport-pause = 暂停
transport-pause-keys = 暂停（空格）
step = 步
step-count = **第 { $step } 步**，共 { $count } 步
step-count-cut = 前 { $count } 步中的**第 { $step } 步**
step-line = 第 { $line } 行
step-barrier = 屏障
picker-launch = 启动
picker-launch-cut = 启动（{ $count } 次中的前 { $listed } 次）
picker-launch-numbered = { $number }. { $kernel }
picker-block = 线程块
picker-warp = 线程束
picker-lane = 通道
picker-all = { $kernel }，线程块 { $block }，线程束 { $warp }，通道 { $lane }
picker-range = 0 到 { $most }
problems-not-compiled = 程序无法编译，所以没有运行。
problems-found =
    { $count ->
        [0] 没有发现问题。
       *[other] 发现 { $count } 个问题。
    }
problems-checked = 执行过的每次内存访问和 CUDA 调用都已检查，包括数据竞争、未初始化的值和缺少的等待。这次运行没有执行到的代码未经检查。
problems-generated = 启动设置和数组大小是 Warpglass 选的。如果你的核函数需要别的值，请在启动面板中设置。
problems-show =
    { $count ->
        [1] 显示这个问题
       *[other] 显示全部 { $count } 个
    }
problem-line = 第 { $line } 行
problem-heading =
    { $severity ->
        [error] 错误
        [warning] 警告
       *[note] 说明
    }{ $kind ->
        [unsupported] ：暂不支持
        [limit] ：达到上限
        [out-of-bounds] ：越界
        [misaligned] ：访问未对齐
        [use-after-free] ：释放后使用
        [invalid-free] ：无效的释放
        [wrong-address-space] ：用了另一端的内存
        [leak] ：内存泄漏
        [uninitialized] ：值未初始化
        [race] ：数据竞争
        [barrier-divergence] ：屏障处发散
        [suspicious] ：可能不是本意
        [bad-sync-mask] ：掩码有误
        [deadlock] ：死锁
        [missing-sync] ：缺少等待
        [invalid-launch] ：启动被拒绝
        [api-error] ：CUDA 调用失败
        [division-by-zero] ：除以零
        [assert] ：断言失败
       *[other] {""}
    }
problem-add-file = 为 `{ $name }` 添加标签页
repair-apply =
    { $count ->
        [1] 修复
       *[other] 修复全部 { $count } 处
    }
repair-smaller = 把 `{ $names }` 设为 { $value }
