## Links

link-cut-short = This link was cut short, so the program in it cannot be read. Chat and mail programs do that to long links. Ask for it again, perhaps as an attached text file.
link-damaged = This link is damaged: part of it was changed or lost on the way. Ask for it again.
link-invalid = This link does not hold what Warpglass expects: { $detail }.
link-newer = This link was made by a newer Warpglass. Reload the page to get the latest version, and try again.
link-too-large = A link can hold at most { $limit } MiB of text.
link-file-count = A link must hold from 1 to { $limit } files.
link-file-name = Each file in a link needs a name of its own, on one line and at most { $limit } characters long.
link-unknown-gpu = This link asks for the GPU `{ $name }`, which this version of Warpglass does not have.

## A kernel without main()

nothing-to-run = There is nothing to run yet. Write a kernel, such as `__global__ void hello() {"{}"}`, or a `main()`.
main-show = Show main()
main-note = Your code has no `main()`, so Warpglass wrote this one from the launch settings.
main-keep = Add it to `{ $name }` and edit it
fill-zeros = zeros
fill-ones = ones
fill-ramp = 0, 1, 2, …
fill-shuffled = shuffled indices
fill-digits = random, 0 to 9
fill-random = random, −9 to 9
output-unwritten = no element written
output-coverage = `{ $name }`: { $coverage }

## The top bar

link-not-opened = The link could not be opened, because Warpglass did not load or failed. Check your connection, and reload the page.
product-name = Warpglass
origin-link = Opened from a link
origin-draft = Your draft
theme-light = Use the light theme
theme-dark = Use the dark theme
dismiss = Dismiss
share = Share
share-making = Making the link…
share-copied = Link copied.
share-copy-it = Copy this link.
share-failed = The link could not be made. Try again.
share-link = Link
share-activity = Link to this { $kind ->
        [lesson] lesson
       *[challenge] challenge
    } instead
share-activity-note = The link opens it as a learner finds it, without your changes.
share-note = The link itself holds your code, launch settings and selection. Nothing is uploaded.
share-long = It has { $length } characters, and some chat programs cut long links short.
download = Download
download-save = Save `{ $name }`
download-with-main = The generated `main()` is included.
download-build = With an NVIDIA GPU, build and run it like this:

## Examples

examples = Examples

## Drafts and files

drafts = Drafts
drafts-new = Start a blank program
drafts-note = Whatever you edit is kept here, in this browser. Opening an example or a link never replaces it.
drafts-delete = Delete this draft
drafts-delete-sure = Delete?
drafts-held = Not saved: it goes when this tab is closed
drafts-newer =
    { $count ->
        [one] 1 more draft was
       *[other] { $count } more drafts were
    } saved by a newer Warpglass. Reload the page to get that version.
drafts-not-saved = This browser's storage is full or blocked, so your work is not being saved. It stays under **Drafts** until this tab is closed. Use **Share** or **Download** to keep it, or delete old drafts.
files-add = Add a file
files-new = New file
files-open = Open files…
files-name = File name
files-rename = Click to rename
files-close = Close { $name }
files-drop = Drop source files or a folder
files-drop-hint = You can also drop files or a folder on the page.
files-none = Nothing was opened: none of those is a source file or a header, such as a .cu, .cpp or .h file.
files-too-many = Nothing was added: at most { $limit } files can be open. Choose only those of one program.
files-too-large = Nothing was opened: those files hold more than { $limit } MiB. Choose only those of one program.
files-unreadable = Nothing was opened: the browser could not read those files.
editor-label = Code of { $name }. Press Escape and then Tab to leave the editor.
editor-placeholder = Write or paste a CUDA kernel, or a whole program.

## The run

status-starting = Starting…
status-live = Runs as you type
status-running = Running…
status-stopped = Stopped
status-not-compiled = Does not compile
status-failed = Could not run
run-stop = Stop
run-continue = Continue
run-progress = Running `{ $kernel }`: { $done } of { $blocks } blocks done.
run-progress-host = Running host code.
run-stopped = Stopped in `{ $kernel }`, with { $done } of { $blocks } blocks done. The pictures show the run so far.
run-stopped-host = Stopped in host code. The pictures show the launches so far.
run-replaying = Replaying `{ $kernel }` for this picture: { $done } of { $blocks } blocks done.
engine-crashed = Warpglass itself failed on this program, or ran out of memory. Your code is safe, and your next edit starts afresh.
engine-unloadable = Warpglass could not be loaded. Check your connection. It needs a browser with WebAssembly SIMD, as all have had since 2023.
engine-retry = Try again
divider = Drag to make the code wider or narrower. A double click undoes that.
panel-fold = Fold or unfold { $name }
tab-code = Code
tab-threads = Threads
tab-memory = Memory
tab-divergence = Divergence
tab-not-loaded = This tab could not be downloaded. Check your connection, and reload the page.
tab-webgpu = My GPU
tab-problems = Problems
picture-loading = Fetching the simulator…
picture-not-compiled = The picture appears once the code compiles.
picture-no-launch = This program ran no kernel, so there is nothing to draw. A launch looks like `kernel<<<blocks, threads>>>(arguments)`.

## The launch panel and the output

launch = Launch
launch-totals =
    { $blocks ->
        [one] 1 block
       *[other] { $blocks } blocks
    } × { $threads ->
        [one] 1 thread
       *[other] { $threads } threads
    } = { $total }
launch-kernel = Kernel
launch-template = Template
launch-grid = Grid
launch-grid-side = Grid { $axis }
launch-block = Block
launch-block-side = Block { $axis }
launch-shared = Shared
launch-shared-bytes = bytes of dynamic shared memory
launch-arguments = Args
launch-fill = Contents of { $name }
launch-size = Elements in { $name }
launch-reset = Reset
launch-reset-note = Work the launch out from the kernel again
launch-line = line { $line }
launch-constants = Constants
launch-command-line = Command-line arguments
launch-other-program = This file is a program of its own, and `{ $name }` is the one that runs.
launch-run-this = Run this one
output = Output
output-generated = Kernel only, generated inputs
output-exit = Exit code { $code }
output-crashed = The program crashed
output-cut-short = The run was cut short
output-old = From the last run that compiled
output-none = Nothing was printed.
output-dropped = { $bytes } more bytes were printed, and are not shown.

## The transport bar

transport-back = Step back
transport-back-keys = Step back (comma). With Shift, to the last barrier.
transport-forward = Step forward
transport-forward-keys = Step forward (full stop). With Shift, to the next barrier.
transport-play = Play
transport-play-keys = Play (Space)
transport-pause = Pause
transport-pause-keys = Pause (Space)
step = Step
step-count = **Step { $step }** of { $count }
step-count-cut = **Step { $step }** of the first { $count }
step-line = line { $line }
step-barrier = barrier
picker-launch = Launch
picker-launch-cut = Launch (first { $listed } of { $count })
picker-launch-numbered = { $number }. { $kernel }
picker-block = Block
picker-warp = Warp
picker-lane = Lane
picker-all = { $kernel }, block { $block }, warp { $warp }, lane { $lane }
picker-range = 0 to { $most }

## Problems

problems-not-compiled = The program does not compile, so it was not run.
problems-found =
    { $count ->
        [0] No problems were found.
        [one] 1 problem was found.
       *[other] { $count } problems were found.
    }
problems-checked = Every memory access and CUDA call that ran was checked, for races, uninitialised values and missing waits too. Code that this run did not reach was not.
problems-generated = The launch and the arrays' sizes were chosen by Warpglass. If your kernel counts on others, set them in the Launch panel.
problems-show =
    { $count ->
        [one] Show the problem
       *[other] Show all { $count }
    }
problem-line = Line { $line }
problem-heading =
    { $severity ->
        [error] Error
        [warning] Warning
       *[note] Note
    }{ $kind ->
        [unsupported] : not supported yet
        [limit] : a limit was reached
        [out-of-bounds] : out of bounds
        [misaligned] : misaligned access
        [use-after-free] : use after free
        [invalid-free] : invalid free
        [wrong-address-space] : wrong side's memory
        [leak] : leak
        [uninitialized] : uninitialised value
        [race] : data race
        [barrier-divergence] : divergent barrier
        [suspicious] : probably not meant
        [bad-sync-mask] : wrong mask
        [deadlock] : deadlock
        [missing-sync] : missing wait
        [invalid-launch] : launch refused
        [api-error] : a CUDA call failed
        [division-by-zero] : division by zero
        [assert] : failed assertion
       *[other] {""}
    }
problem-add-file = Add a tab for `{ $name }`
repair-apply =
    { $count ->
        [one] Fix it
       *[other] Fix all { $count }
    }
repair-smaller = Set `{ $names }` to { $value }
