on-demand-failed = 页面的一部分未能下载。请检查网络后重新加载页面：你的代码保存在**草稿**中。
origin-course = 你的程序
gallery-search = 搜索标题和代码
gallery-count =
    { $count ->
        [0] 没有同时含有这些词的示例。
       *[other] { $count } 个示例
    }
lessons = 课程
course-panel = 课程或练习
course-close = 关闭这个面板
course-done = 已完成
course-hint = 提示
course-next =
    { $kind ->
        [part] 下一部分
        [lesson] 下一课
        [challenge] 下一个挑战
       *[none] 完成
    }
course-no-such = 没有名为 `{ $name }` 的课程或挑战。请在**课程**中选一个。
course-engine-failed = 检查未能运行。你的代码没有丢失。
goal-state =
    { $state ->
        [met] 已达到
        [missed] 未达到
       *[open] 尚未检查
    }
lesson-heading = 第 { $number } 课：{ $title }
lesson-entry = { $number }. { $title }
lesson-part = 第 { $part } 部分，共 { $parts } 部分
lesson-predict = 预测
lesson-veil = 先读代码，作出你的猜测。然后程序会运行，图会显示在这里。
lesson-guess = 你的猜测
lesson-answer = 答案
lesson-right = 正确
lesson-change = 修改
lesson-now = 现在是 { $figure }
lesson-do-it = 帮我修改
lesson-whole-profile = 显示完整的性能分析
lesson-back = 返回
challenge-heading = 挑战 { $number }：{ $title }
challenge-entry = 挑战 { $number }：{ $title }
challenge-number = 挑战 { $number }
task-exercise = 练习
task-from-link = 分享的练习
task-goals = 目标
task-checking = 正在检查……
task-solved = 已解决：在试过的每种规模和每种顺序下都正确。
task-show-run = 显示那次运行
task-fixed = 你可以修改 `{ $names }` 来做试验，但检查时总是使用原来的版本。
task-hint = 提示 { $number }/{ $count }
task-restart = 重新开始
task-restart-note = 你的代码会保留在草稿中。
task-open-file = 打开练习……
progress-count = 已完成 { $done }/{ $total }
progress-note = 你的进度只保存在这个浏览器中。
progress-export = 导出进度
progress-import = 导入进度……
progress-imported = 该文件中的进度已并入你的进度。
progress-unreadable = 这不是当前 Warpglass 能读取的进度文件。没有作任何更改。
progress-file-newer = 这个文件是较新版本的 Warpglass 生成的。请重新加载页面以获取该版本，然后再试。没有做任何更改。
progress-newer = 你的进度是较新版本的 Warpglass 保存的，当前版本无法写入。请重新加载页面以获取该版本。
progress-not-saved = 这个浏览器无法保存你的进度。离开之前，请使用**课程**中的**导出进度**。
author-start = 编写练习
author-for-teachers = 教师专用
author-heading = 正在编写练习
author-editing = 编辑器显示
author-starter = 初始代码
author-solution = 参考答案
author-fixed = 学生不能修改 `{ $name }`
author-title = 标题
author-title-example = 两个向量相加
author-text = 说明
author-text-example = 要做什么。代码写在反引号之间。
author-hints = 提示，每行一条
author-hints-example = 哪些线程没有对应的元素？
author-cases = 要测试的规模，每行一种
author-cases-example =
    n = 1000
    n = 257
    n = 64, mi210
author-compared = 比较的内容
author-compared-note = 对没有 main() 的核函数，比较它写入的数组。对完整的程序，比较它的输出，除非你在这里列出函数之外的变量。
author-results = 存放结果的变量
author-results-example = out, total
author-tolerance = 容差，相对于最大的值
author-tolerance-example = 0.00001
author-measure = 统计什么
author-goal-text = 要查找的文字
author-atLeast = 至少
author-atMost = 至多
author-every-case = 每种规模都要满足，而不只是第一种
author-add-goal = 添加目标
author-remove-goal = 删除这个目标
author-checks = 检查
author-solution-check = 参考答案能通过
author-starter-check = 初始代码还不能通过
author-not-secret = **参考答案并不保密。**链接和文件中都含有它，任何学生都能从中读到。
author-same = **初始代码仍然和参考答案一样。**请选择**初始代码**，删去要让学生写的部分。
author-open = 打开……
author-save = 保存文件
author-link = 复制链接
