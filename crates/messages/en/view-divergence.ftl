# The Divergence picture.

divergence-no-steps = This warp takes no step.
divergence-if-splits = The test on line { $line } splits the warp: it is true for { $taken } { $taken ->
        [one] lane
       *[other] lanes
    } and false for { $others }.
divergence-loop-splits = The loop on line { $line } splits the warp: { $taken } { $taken ->
        [one] lane takes
       *[other] lanes take
    } another turn, and { $others } { $others ->
        [one] leaves
       *[other] leave
    }.
divergence-switch-splits = The `switch` on line { $line } splits the warp: its { $lanes } lanes go to different cases.
divergence-barrier = Only { $active } of { $lanes } lanes { $active ->
        [one] reaches
       *[other] reach
    } the barrier on line { $line } now.
divergence-barrier-whole = The warp waits at the barrier on line { $line } until the other threads have reached it.
divergence-partial = Only { $active } of { $lanes } lanes { $active ->
        [one] runs
       *[other] run
    } line { $line } now.
divergence-partial-then = Only { $active } of { $lanes } lanes { $active ->
        [one] runs
       *[other] run
    } line { $line } now, and the next time it is { $next }.
divergence-together = { $lanes ->
        [one] The warp's one lane runs line { $line }.
       *[other] All { $lanes } lanes run line { $line } together.
    }
divergence-never = { $lanes ->
        [one] This warp has one lane, so it cannot diverge.
       *[other] This warp never diverges: all { $lanes } lanes run every step together.
    }
divergence-elsewhere = All { $lanes } lanes run line { $line } together, but the warp splits { $splits ->
        [one] once
       *[other] { $splits } times
    } elsewhere.
divergence-lesson = A warp runs one line at a time, so lanes that skip a branch sit it out. Time runs down.
divergence-detail-line = { $lesson } Over the launch, line { $line } uses { $percent }% of its lanes.
divergence-detail-launch = { $lesson } Over the launch, { $splits ->
        [0] no warp splits
        [one] one warp splits, once
       *[other] warps split { $splits } times
    }.
divergence-fold = { $steps } more { $steps ->
        [one] step
       *[other] steps
    }, folded
divergence-gap = steps that were not recorded
divergence-turn = loop, turn { $turn }
divergence-turn-with = loop, turn { $turn }: `{ $values }`
divergence-loop-ends = the loop ends
divergence-block-lesson = Each row is a warp at this line, in the same turn of any loop. Masked lanes cost time, but a whole warp skips a line for free.
divergence-line = line { $line }
divergence-line-in-turn = line { $line } in turn { $turn }
divergence-block-whole = { $warps ->
        [one] The block's one warp runs
       *[other] All { $warps } warps run
    } { $place } with every lane.
divergence-block-clean = No warp diverges at { $place }: { $whole } { $whole ->
        [one] runs
       *[other] run
    } it with every lane, and { $skipping } { $skipping ->
        [one] skips
       *[other] skip
    } it.
divergence-block-partial = { $partial } of { $warps } { $warps ->
        [one] warp
       *[other] warps
    } { $partial ->
        [one] runs
       *[other] run
    } { $place } with some lanes masked off.
divergence-block-unknown = { $known } of { $warps } warps { $known ->
        [one] was
       *[other] were
    } seen to run { $place }; not all were recorded to their end.
divergence-warp-skips = Warp { $warp } skips it
divergence-warp-unknown = Warp { $warp }: not recorded
table-masked = At this step, lane { $lane } is masked off.
table-barrier = At this step, lane { $lane } waits at the barrier.
table-test = At this step, the test is `{ $outcome }` for lane { $lane }.
table-assigns = At this step, lane { $lane } sets `{ $target }` to { $value }.
table-bad = At this step, lane { $lane } accesses memory that it may not.
table-runs = At this step, lane { $lane } runs `{ $code }`.
table-tested = `{ $code }` on line { $line }
table-before = `{ $code }` before
table-after = `{ $code }` after
view-scope = Warps shown
view-this-warp = This warp
view-whole-block = Whole block
view-runs-apart = Runs in a branch
view-runs = Runs
view-masked = Masked off
view-barrier = barrier
view-barrier-legend = Barrier
view-line-heading = Line
view-lane-heading = Lane
view-active-heading = Active
view-split = split
view-rejoin = rejoin
view-values = Values at this step, lane by lane
