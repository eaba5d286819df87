exercise-not-in-link = 这个链接中只有程序，没有练习。请用**课程**中的**编写练习**来制作。
exercise-too-large = 一个练习最多包含 { $limit } MiB 文本。
exercise-invalid = 这不是 Warpglass 能读取的练习：{ $detail }。
exercise-version = 这个练习使用格式的第 { $version } 版，而当前的 Warpglass 只能读第 1 版。请获取最新的 Warpglass。
exercise-too-many = 一个练习最多有 { $cases } 种规模和 { $goals } 个目标。
exercise-tolerance = 练习的容差必须不小于 0 且小于 1。
exercise-no-files = 练习需要初始代码和参考答案，各至少一个文件。
exercise-unknown-gpu = 这个练习要求使用 GPU `{ $name }`，而这个版本的 Warpglass 没有它。
judge-no-problems = 没有问题
judge-right-result = 结果正确
judge-runs = { $count } 次运行
judge-score = { $total } 个中 { $right } 个正确
judge-in-case = 当 `{ $case }` 时：{ $reason }
judge-in-other-order = { $reason }这是线程块和线程束换了一种顺序时的结果。
judge-at = `{ $place }`：{ $reason }
judge-does-not-fit = 练习无法启动这个核函数。请保留初始代码中的名字和参数。{ $reason }
judge-reference = 练习的参考答案没有通过。{ $reason }
judge-wrong-number = `{ $place }` 是 { $got }，应该是 { $expected }。
judge-missing-number = `{ $place }` 应该是 { $expected }，但程序中没有这个值。
judge-wrong-line = 程序输出了 `{ $got }`，这里应该输出 `{ $expected }`。
judge-missing-line = 程序还应该输出 `{ $expected }`。
judge-extra-line = 程序输出了不该输出的 `{ $got }`。
judge-exit-code = 程序的退出码是 { $code }，而不是 0。
judge-too-many-steps = 程序执行了 { $limit } 步仍未结束。请找找有没有死循环。
judge-too-much-output = 程序的输出超过了 { $limit } MiB。
judge-no-constant = 程序需要一个常量 `{ $name }`，例如 `const int { $name } = 256;`，才能用多种规模测试。
judge-no-parameter = 核函数 `{ $kernel }` 没有参数 `{ $name }`。
judge-no-variable = 函数之外没有可以取得结果的变量 `{ $name }`。
judge-no-result = 它既不写数组也没有输出，所以没有可比较的结果。
judge-goal-missed = 结果正确，但有一个目标没有达到。{ $goal }。这个程序是 { $figure }。
judge-goal-unmeasured = 结果正确，但这个程序没有某个目标所需的数据。{ $goal }。
goal-own-words = { $text }
goal-number = { $value }
goal-exactly = { $name }：{ $most }
goal-at-most = { $name }：至多 { $most }
goal-at-least = { $name }：至少 { $least }
goal-between = { $name }：{ $least } 到 { $most }
goal-measure =
    { $measure ->
        [globalLoads] 全局内存读取次数
        [globalStores] 全局内存写入次数
        [globalAtomics] 全局原子操作次数
        [globalLoadRequests] 全局读取请求数
        [globalStoreRequests] 全局写入请求数
        [globalLoadSectors] 读取的全局扇区数
        [globalStoreSectors] 写入的全局扇区数
        [loadSectorsPerRequest] 最差的读取每个请求的扇区数
        [storeSectorsPerRequest] 最差的写入每个请求的扇区数
        [wastedSectors] 浪费的扇区数
        [bankConflicts] 存储体冲突数
        [passesPerRequest] 每个共享内存请求最多的趟数
        [divergentBranches] 发散的分支数
        [lanesAtWork] 工作中的通道（%）
        [statements] 所有线程执行的语句数
        [constantRequests] 常量内存请求数
        [addressesPerConstantRequest] 每个常量请求最多的地址数
        [textureRequests] 纹理请求数
        [launches] 启动次数
        [blocks] 线程块数
        [warps] 线程束数
        [threadsPerBlock] 最大线程块的线程数
        [registers] 估计的每线程寄存器数
        [localSectors] 估计搬运的局部内存扇区数
        [occupancy] 估计的占用率（%）
        [leastOccupancy] 最差的 GPU 上估计的占用率（%）
        [warpWidth] 线程束的通道数
        [sms] SM 个数
        [problems] 问题数 { $of }
        [printed] “{ $of }”之后输出的数
        [prints] 输出“{ $of }”的次数
        [mentions] 代码中出现“{ $of }”的次数
       *[differentResults] 各种调度下不同结果的个数
    }
