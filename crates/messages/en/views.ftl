# What the pictures share, the trace, the cost badges and the Threads picture. Words between ** are strong.

## Words that many sentences share

access-noun = { $kind ->
        [load] load
        [store] store
       *[atomic] atomic
    }
access-verb = { $kind ->
        [load] read
        [store] write
       *[atomic] update
    }
access-verbs = { $kind ->
        [load] reads
        [store] writes
       *[atomic] updates
    }
view-code = `{ $code }`
view-warp = Warp { $warp }
view-passes = { $passes } { $passes ->
        [one] pass
       *[other] passes
    }
view-keys = The arrow keys move the selection.

## The trace

trace-cut = This warp runs too long to record in full. After step { $steps }, only lines that it had not yet run are kept.
trace-cut-unfinished = This warp was still running when the recording ended. After step { $steps }, only lines that it had not yet run are kept.
trace-block-too-long = This block runs too long to record, so the recording ends before this warp does.
trace-unfinished = This warp had not finished at this point of the run.
coverage-once = { $written } of { $length } { $length ->
        [one] element
       *[other] elements
    } written, { $written ->
        [one] once
       *[other] each once
    }
coverage-repeated = { $written } of { $length } { $length ->
        [one] element
       *[other] elements
    } written, { $written ->
        [one] more than once
       *[other] some more than once
    }

## Badges

badge-sectors = { $sectors } { $sectors ->
        [one] sector
       *[other] sectors
    }/request
badge-sectors-explained = `{ $code }` touches { $sectors } { $sectors ->
        [one] sector
       *[other] sectors
    } of global memory per request, and its bytes need { $ideal }. This is the average of { $requests } { $requests ->
        [one] request
       *[other] requests
    }.
badge-conflict = { $ways }-way conflict
badge-no-conflict = no conflict
badge-passes-explained = `{ $code }` takes { $passes } { $passes ->
        [one] pass
       *[other] passes
    } over shared memory per request, and the least possible is { $ideal }. This is the average of { $requests } { $requests ->
        [one] request
       *[other] requests
    }.
badge-constant = { view-passes }/request
badge-constant-explained = Constant memory serves one address per pass, and `{ $code }` takes { $passes } per request on average.
badge-lanes = { $percent }% lanes
badge-lanes-explained = When a warp runs this line, { $percent }% of its lanes take part on average.
badge-small-block-explained = A block of { $threads } { $threads ->
        [one] thread
       *[other] threads
    } takes up { $lanes } lanes, because warps are never shared between blocks. The spare lanes sit out every line.

## Threads

threads-all = { $threads } { $threads ->
        [one] thread
       *[other] threads
    }
threads-some = { $writers } of { $threads } threads
threads-whole-array = the { $length ->
        [one] one element
       *[other] { $length } elements
    } of `{ $array }`
threads-part-of-array = { $written } of the { $length } elements of `{ $array }`
threads-exact = { $threads ->
        [one] One thread writes { $what }.
       *[other] { $threads } threads cover { $what }, one each.
    }
threads-spare = { $threads } threads cover { $what }, so { $spare } { $spare ->
        [one] thread is
       *[other] threads are
    } idle.
threads-few-write = Only { $who } { $writers ->
        [one] writes
       *[other] write
    } { $what }.
threads-several-each = { $who } { $writers ->
        [one] writes { $what }.
       *[other] write { $what }, { $each } each on average.
    }
threads-miss = { $who } { $writers ->
        [one] writes
       *[other] write
    } { $what }, leaving { $missed } unwritten.
threads-rewrite = { $who } { $writers ->
        [one] writes
       *[other] write
    } { $what }, with some written more than once.
threads-atomic = { $who } { $writers ->
        [one] updates
       *[other] update
    } { $what } with atomics.
threads-only-shared = { $threads } { $threads ->
        [one] thread runs
       *[other] threads run
    }, and nothing is stored outside shared memory.
threads-no-stores = { $threads } { $threads ->
        [one] thread runs
       *[other] threads run
    }, and nothing is stored in global or shared memory.
threads-faulted = { $faulted } of { $threads } { $threads ->
        [one] thread
       *[other] threads
    } { $faulted ->
        [one] accesses memory that it
       *[other] access memory that they
    } may not.
threads-faulted-at-least = At least { $faulted } of { $threads } { $threads ->
        [one] thread
       *[other] threads
    } { $faulted ->
        [one] accesses memory that it
       *[other] access memory that they
    } may not.
threads-unfinished = This launch is not complete: { $finished } of { $threads } { $threads ->
        [one] thread
       *[other] threads
    } had finished at this point.
threads-detail = Every square is one thread running the kernel. Click any square to follow it.
threads-detail-blocks = There are too many threads to draw at once, so every square starts as a block of { $threads }. Click one to look inside it.
threads-page = Only blocks { $x }, around the selected one, are drawn.
threads-page-2d = Only the blocks with x { $x } and y { $y }, around the selected one, are drawn.
threads-unsurveyed = What each thread did is kept only for the first { $threads } threads.
threads-skip = skip **{ $blocks } { $blocks ->
        [one] block
       *[other] blocks
    }** of **{ $size } { $unit ->
        [thread] { $size ->
            [one] thread
           *[other] threads
        }
        [column] { $size ->
            [one] column
           *[other] columns
        }
       *[row] { $size ->
            [one] row
           *[other] rows
        }
    }**
threads-then = then { $more } more: { $unit ->
        [thread] thread
        [column] column
       *[row] row
    } { $place }
threads-then-variable = then { $more } more: `{ $name }` = { $place }
threads-block = Block { $block }
threads-warp-working = { $working } of { $width } lanes at work
threads-warp-faulted = { $faulted } { $faulted ->
        [one] lane makes
       *[other] lanes make
    } a bad access
threads-warp-unfinished = not finished
threads-finds-element = Thread { $thread } of block { $block } works out which element is its own.
threads-finds-place = Thread { $thread } of block { $block } knows its place from these.
element-written = It writes { $value } to `{ $element }`.
element-shared = It writes { $value } to `{ $element }`, in shared memory.
element-struct = It writes `{ $element }`.
element-atomic = Its atomic finds { $before } in `{ $element }` and leaves { $after }.
element-bad = It tries to write `{ $element }`, which it may not.
element-none = It stores nothing in global or shared memory.
element-none-after-test = It stores nothing. Its last test, `{ $code }` on line { $line }, was `{ $outcome }`.
element-none-after-loop = It stores nothing. Its last test was that of the loop on line { $line }.
element-unrecorded = It stores nothing in the steps that were recorded.
element-note = `{ $array }` as the launch left it
element-note-unfinished = `{ $array }` as far as the launch has got
element-note-one-of = One of the { $stores } stores that it makes here; `{ $array }` as the launch left it
element-note-offset = `{ $pointer }` points into a larger array, whose indices these are.
view-thread-working = Stores something
view-thread-idle = Idle: stores nothing
view-thread-faulted = Bad access
view-thread-absent = Not finished
view-thread-selected = Selected thread
view-block-working = Every thread stores
view-block-mixed = Some are idle
view-block-idle = All are idle
view-block-faulted = Bad access
view-block-absent = Not finished
view-block-selected = Selected block
view-block-label = block { $block }
view-block-labels = labels: `threadIdx` { $axes }
view-block-text = { $block }, by warps. Warp { $warp } is selected: { $lanes }.
view-warp-meaning = A warp is { $width } threads (its lanes) that run together.
view-slice = Slice in z
view-slice-value = `blockIdx.z` { $block }, `threadIdx.z` { $thread }
view-index = index
view-element-written = Written by this launch
view-element-unwritten = Not written by this launch
view-element-outside = Outside the array
