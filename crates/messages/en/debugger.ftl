## The step

debug-the-host = The host
debug-thread = Thread { $thread } of block { $block }
debug-host-ran = The host has run line { $line } of `{ $function }`.
debug-host-calls = On line { $line } of `{ $function }`, the host calls a function.
debug-host-launch-begins = The host is on line { $line } when the GPU starts launch { $launch }.
debug-warp-ran-whole =
    { $lanes ->
        [one] Warp { $warp } has run line { $line } with its one lane.
       *[other] Warp { $warp } has run line { $line } with all { $lanes } lanes.
    }
debug-warp-ran = Warp { $warp } has run line { $line } with { $active } of its { $lanes } lanes.
debug-warp-calls = On line { $line }, warp { $warp } calls a function with { $active } of its { $lanes } lanes.
debug-warp-at-barrier = Warp { $warp } has reached the barrier on line { $line } with { $active } of its { $lanes } lanes.
debug-thread-sits-out = { $who } sits this step out.
debug-thread-faulted = { $who } used memory that it may not. Problems says why.
debug-thread-touches-nothing = { $who } used no array in this step.
debug-thread-read = { $who } read `{ $reads }`.
debug-thread-wrote = { $who } wrote `{ $writes }`.
debug-thread-read-and-wrote = { $who } read `{ $reads }` and wrote `{ $writes }`.
debug-step-ends-run = This step never finished, so the values are those from just before it.
debug-warp-never-ran = That warp took no step, so another is shown.

## Moves

debug-replaying-launch = Replaying launch { $launch }: { $done } of { $blocks } blocks
debug-replaying-host =
    { $launches ->
        [0] Replaying the host's code
       *[other] Replaying the host's code after launch { $launches }
    }
debug-no-step-after = There is no such step after this one.
debug-no-step-before = There is no such step before this one.
debug-sighting-not-found = That problem has no step in your own code.
debug-no-breakpoints = Set a breakpoint first: click a line's number in the editor.
debug-no-breakpoint-after = No thread stops at a breakpoint after this step.
debug-no-breakpoint-before = No thread stops at a breakpoint before this step.
debug-condition-never-evaluated = The breakpoint's condition has no value in any thread. { $reason }
debug-breakpoint-without-code = Nothing runs on this line.

## Expressions

debug-not-an-expression = This is not a C expression. Try one like `a[i] + 1`.
debug-expression-too-long = An expression may have at most { $limit } bytes.
debug-expression-unsupported = The debugger cannot evaluate this kind of expression.
debug-expression-assigns = An expression here may not change a variable. To compare, write `==`.
debug-expression-calls = The debugger can call only `min`, `max`, `abs`, `fabs`, `isnan`, `isinf` and a container's `size()`.
debug-unknown-name = There is no `{ $name }` at this step.
debug-no-member = `{ $owner }` has no member `{ $name }`.
debug-needs-axis = Add `.x`, `.y` or `.z`.
debug-not-a-number = `{ $name }` is not a number. Name one of its members.
debug-not-a-pointer = `{ $name }` has no elements to read.
debug-no-address = This value is not in memory, so it has no address.
debug-bad-operands = This operator does not take values of these types.
debug-divides-by-zero = This divides by zero.
debug-out-of-bounds = This is outside its array.
debug-bad-pointer = This points at no memory that exists now.

## Arrays

debug-space-shared = shared
debug-space-global = global
debug-space-local = local
debug-space-host = host
debug-space-managed = managed
debug-space-constant = constant
debug-array-summary =
    { $unwritten ->
        [0] { $length } × `{ $element }` in { $space } memory
       *[other] { $length } × `{ $element }` in { $space } memory, { $unwritten } never written
    }
debug-array-cut = Only the first { $shown } cells are drawn. The table shows any.
debug-writer-nobody = Nothing has written `{ $element }` up to this step.
debug-writer-initial = `{ $element }` still has the value that it started with.
debug-writer-set-up = `{ $element }` was filled before the launch, as the launch panel says.
debug-writer-thread = { $who } wrote `{ $element }`, on line { $line } in launch { $launch } (`{ $kernel }`).
debug-writer-queued = `{ $element }` was written by the work that line { $line } queued: `{ $code }`
debug-writer-host = The host wrote `{ $element }` on line { $line }: `{ $code }`
debug-arrays = Arrays
debug-no-arrays = No variable here is an array, or points to one.
debug-array-keep = Keep this array in view
debug-array-follow = Go back to showing the array that each step uses
debug-array-label = { $name }: { $summary }. The arrow keys choose an element.
debug-look = How the array is drawn
debug-look-table = Table
debug-look-heat = Heat map
debug-look-grey = Grey
debug-look-rgb = RGB
debug-look-rgba = RGBA
debug-member = Member
debug-row-length = Row length
debug-legend-read = Read in this step
debug-legend-written = Written in this step
debug-legend-unwritten = Never written
debug-legend-not-finite = Infinite or NaN
debug-cell = Element
debug-writer-hint = Click an element to ask who wrote it.
debug-writer-ask = Who wrote it?
debug-writer-go = Go to that step
debug-film-play =
    { $launches ->
        [one] Show after the launch
       *[other] Play across launches
    }
debug-film-pause = Pause the launches
debug-film-launch = Launch to show the array after
debug-film-frame = After launch { $launch } (`{ $kernel }`)
debug-film-close = Back to this step
debug-film-waiting = It starts when the program has ended.
debug-film-empty = No launch changes this array.

## The tab

debug-no-steps = This program runs no line of your code, so there is nothing to step through.
debug-stop = Stop searching
debug-side = Whose code
debug-side-host = Host
debug-side-gpu = GPU
debug-step-by = Step by
debug-stride-line = Line
debug-stride-line-hint = One line, into calls and launches ({ $key }; with Shift, back)
debug-stride-over = Over calls
debug-stride-over-hint = One line of this function, over calls and launches ({ $key }; with Shift, back)
debug-stride-out = Out
debug-stride-out-hint = Out of this function or launch ({ $key }; with Shift, back)
debug-stride-barrier = Barrier
debug-stride-barrier-hint = To this warp's next barrier ({ $key }; with Shift, back)
debug-stride-warp = Warp
debug-stride-warp-hint = Until a warp reaches a barrier or its end, and the next takes over ({ $key }; with Shift, back)
debug-stride-block = Block
debug-stride-block-hint = To the same step in the next block ({ $key }; with Shift, back)
debug-stack = Call stack
debug-call = `{ $function }`, line { $line }

## Variables

debug-variables = Variables
debug-changed = Changed by this step
debug-show-array = Draw { $name }
debug-watch-add = Add a watch
debug-watch-hint = Add a watch, such as a[i] + 1
debug-watch-remove = Stop watching { $text }

## Breakpoints

debug-breakpoints = Breakpoints
debug-breakpoints-none = Click a line's number in the editor to set one, or press F9 there.
debug-breakpoints-run = F8 runs to the next one in any thread, and Shift-F8 back to the last.
debug-breakpoint = Line { $line }
debug-breakpoint-in-file = { $file }, line { $line }
debug-breakpoint-remove = Remove the breakpoint: { $place }
debug-condition = Condition: { $place }
debug-condition-hint = Only if…, such as threadIdx.x == 5
