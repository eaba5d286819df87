webgpu-interpreted = `{ $kernel }` 是在模拟器中运行的，没有用你的 GPU。{ $reason }
webgpu-all-interpreted = 从这次启动起，核函数由模拟器运行，没有用你的 GPU。{ $reason }
webgpu-reason-no-adapter = WebGPU 在这台电脑上找不到可用的 GPU。
webgpu-reason-lost = 与 GPU 的连接已断开，核函数运行长达数秒或驱动程序重启时会出现这种情况。{ $detail }
webgpu-reason-memory = GPU 的可用内存容不下它的数组。请试试更小的规模。
webgpu-reason-refused = WebGPU 拒绝了它：{ $detail }
webgpu-reason-not-asked = 只对它做了翻译。
webgpu-check-nothing = 没有哪次启动在你的 GPU 上写入过数据，所以没有可比较的内容。
webgpu-check-same = 你的 GPU 与模拟器完全一致：{ $launches ->
        [1] 这次启动
       *[other] { $launches } 次启动
    }所写数组中的 { $values } 个值全部相同。
webgpu-check-close = 你的 GPU 与模拟器一致：{ $launches ->
        [1] 这次启动
       *[other] { $launches } 次启动
    }所写数组中的 { $values } 个值全部相符。其中 { $close } 个浮点数有差异，但在容差之内。
webgpu-check-wrong = { $values } 个值中，你的 GPU 与模拟器有 { $wrong } 个不一致。
webgpu-check-tolerance = 两者以相同的输入运行每次启动。整数必须相等。浮点数允许的误差是自身的 { $relative }%，加上所在数组中最大值的 { $array }%。
webgpu-differs = `{ $array }` 的 { $values } 个值中，你的 GPU 与模拟器有 { $wrong } 个不一致。下标 { $index } 处的值在 GPU 上是 { $gpu }，在模拟器中是 { $interpreter }。结果依赖于线程顺序（如原子操作或数据竞争），或舍入误差累积时，就会这样。
