# The Problems tab and its pictures.

problem-times = { $count } times
problem-open = Show why
problem-go = Go to this step
problem-generated = In the generated `main()`
repair-insert = Add `{ $code }`
mark-race = race: { $access }
mark-no-barrier = no barrier
mark-no-wait = no wait

witness-in-block = warp { $warp }, lane { $lane }
witness-in-grid = block { $block }, warp { $warp }
access-does =
    { $action ->
        [read] reads { $element }
        [write] writes { $element }
        [queued] only queues work
        [clock] reads the clock
       *[update] updates { $element }
    }
crossing-verb =
    { $action ->
        [read] read
        [write] write
       *[update] update
    }

## Two lines of time that meet at one piece of memory

crossing-order = intended order
crossing-time = time
crossing-race = race
crossing-issued = queued on line { $line }
crossing-exit = The program ends.
crossing-missing =
    { $remedy ->
        [barrier] Missing barrier
        [split] Missing barrier
        [warpBarrier] Missing warp barrier
        [atomic] Not atomic
        [ownElement] Same element
        [newLaunch] No barrier spans blocks
       *[wait] Missing wait
    }

## The orders that a race can take

row-lane = Lane { $lane }
row-warp = Warp { $warp }
row-block = Block { $block }
order-either = The GPU may pick either order, and the answers can differ.
order-title =
    { $run ->
        [this] This run:
       *[another] Another run:
    } { $first ->
        [read] the read comes first
        [row] the { $row ->
            [upper] upper
           *[lower] lower
        } write comes first
       *[write] the write comes first
    }
order-overlap = Both read before either writes
order-in-turn = One ends before the other starts
access-writes-value = writes { $value } to { $element }
order-value =
    { $hazard ->
        [write] `{ $element } = { $value }`
       *[read] The read gets `{ $value }`
    }
order-lost = one update is lost
order-lucky = right, by luck
order-wrong =
    { $hazard ->
        [read] not written yet
        [overwrite] already overwritten
       *[write] one value is lost
    }
strip-racing =
    { $extent ->
        [all] All { $count } elements of `{ $array }` race
        [more] At least { $count } elements of `{ $array }` race
       *[some] { $count } of the { $length } elements of `{ $array }` { $count ->
            [one] races
           *[other] race
        }
    }
strip-unordered = { $racing }.
strip-ordered = { $racing }; { $reversed ->
        [0] this run happened to take each in the right order.
       *[other] this run took { $reversed } in the wrong order.
    }
strip-reversed = races
strip-lucky = races, but ran in the right order
strip-safe = no race seen

## An index outside its array

overrun-array = `{ $array }` has { $length ->
        [one] 1 element
       *[other] { $length } elements
    }
overrun-reach = The indices outside it run from { $low } to { $high }.

## Who waits where

waiting-group =
    { $count ->
        [one] 1 thread
       *[other] { $count } threads
    } { $fate ->
        [waits] waiting here
        [named] in the mask
        [unnamed] not in the mask
       *[skipped] going round it
    }
waiting-here = is at this line
waiting-astray = does not take part as it should
waiting-other = another thread
waiting-rows = Each square is a thread of the block, and each row a warp.

## The way of a value that nothing wrote

journey-origin = starts without a value
journey-gap = Nothing writes it.
journey-gap-element = Nothing gives `{ $element }` a value.
journey-read = is read, which alone does no harm
journey-used = { $who } uses it

## Another order

another-run = Run in another order
another-seed = Blocks and warps take turns in the order of seed { $seed }.
another-reset = Back to seed 0
another-running = Running in another order…
another-same = The output stayed the same in { $tries ->
        [one] this other order.
       *[other] { $tries } other orders.
    } { $race ->
        [yes] That is luck, not proof: the race is still there.
       *[no] {""}
    }
another-changed = The output changed, first on its line { $line }. { $race ->
        [yes] A correct program's result does not depend on the order.
       *[no] Without a race, that can come from `printf` in a kernel, atomics on floats, an atomic's result, or printed times.
    }
another-before = Before
another-after = Now
