# The GPU models: what each lacks or refuses, the picker, the comparison, and pinned runs.

## Choosing one

gpu-sms-range = A GPU may have from 1 to { $limit } SMs.
gpu-registers-range = A thread may have from 1 to { $limit } registers.

## What a GPU lacks

gpu-feature = { $feature ->
        [atomics] atomic functions
        [atomics-64] atomic functions on 64-bit integers
        [shared-atomics-64] atomic functions on 64-bit integers in shared memory
        [atomic-logic-64] atomic minimum, maximum, and, or and xor on 64-bit integers
        [atomic-add-float] `atomicAdd` on a `float`
        [atomic-add-double] `atomicAdd` on a `double`
        [vote] warp votes such as `__any_sync`
        [ballot] `__ballot_sync`
        [shuffle] warp shuffles such as `__shfl_sync`
        [match] `__match_any_sync` or `__match_all_sync`
        [warp-reduce] warp reductions such as `__reduce_add_sync`
        [counting-barrier] barriers that give a result, such as `__syncthreads_count`
        [printf] `printf` or `assert` in a kernel
        [heap] `malloc` or `new` in a kernel
        [recursion] recursion in device code
        [indirect-calls] function pointers or virtual functions in device code
        [device-launch] launching a kernel from a kernel
        [mapped-memory] mapping host memory into the GPU
        [managed-memory] managed memory
        [texture-objects] texture objects
        [cooperative-launch] cooperative launches
       *[other] this feature
    }
gpu-lacks = The { $gpu } does not support { gpu-feature }. The oldest GPU here that does is the { $first }.
gpu-arguments = This kernel's arguments take { $size } bytes, and the { $gpu } allows { $limit }. Pass a pointer to the data instead.
gpu-demotes = The { $gpu } has no double precision, so device code computes this `double`, and every other, as a `float`. The oldest GPU here with real `double` is the { $first }.
gpu-narrow-mask = A warp of the { $gpu } has 64 lanes, and this mask has 32 bits. Such a mask is taken to mean all the lanes that make the call together. Shuffles and votes then span 64 lanes, so use `warpSize` where the code assumes 32, or give shuffles a width of 32.
gpu-lanes-cut = On the { $gpu } this gives 64 bits, one for each lane, and only the lower 32 are kept here. Keep it in an `unsigned long long`, and count with `__popcll`.

## Launches

gpu-launch-threads = A block has { $threads } threads, and the { $gpu } allows { $limit }. Use smaller blocks and more of them.
gpu-launch-grid-threads = The grid has { $threads } threads along `x`, and the { $gpu } allows { $limit }.
gpu-launch-dynamic-shared = It asks for { $size } bytes of dynamic shared memory, and may have { $limit } on the { $gpu }.
gpu-launch-shared-arguments = On the { $gpu } a kernel's arguments also live in shared memory. With them a block needs { $size } bytes, and may have { $limit }.
gpu-launch-registers = With { $threads } threads in a block, each may have { $limit } registers on the { $gpu }, and you gave them { $registers }. Use smaller blocks or fewer registers.
gpu-launch-registers-estimated = With { $threads } threads in a block, each may have { $limit } registers on the { $gpu }, and this kernel needs an estimated { $registers }. Use smaller blocks or `__launch_bounds__`. If you know the real number, set it in the Profile tab or with `--registers`.
gpu-registers-tight = With { $threads } threads in a block, each may have { $limit } registers on the { $gpu }, and this kernel needs an estimated { $registers }. The estimate is rough, so the launch goes ahead here; a real GPU may refuse it with `cudaErrorLaunchOutOfResources`. `__launch_bounds__({ $bound })` makes sure that it fits.
gpu-registers-estimated = This answer rests on an estimate of { $registers } registers per thread. nvcc may give the kernel more or fewer, and then another number of its blocks fits on a real GPU.

## The picker

top-bar-menu = Menu
gpu-caption = GPU model
gpu-sm-count = { $sms } { $sms ->
        [one] SM
       *[other] SMs
    }
gpu-with-sms = { $gpu }, { gpu-sm-count }
gpu-nvidia = { $year } · { $family } · compute capability { $version }
gpu-amd = { $year } · AMD { $family }
gpu-character = { $id ->
        [gpu-8800gtx] Half-warps, strict coalescing, 16 banks; no `double` or atomics
        [gpu-gtx280] Half-warps in any order; `double` and integer atomics
        [gpu-gtx580] Caches with 128-byte lines, 32 banks, `printf`
        [gpu-gtx680] 32-byte sectors, 8-byte banks, shuffles
        [gpu-t4] Lanes are scheduled independently; slow `double`
        [gpu-a100] Fast `double`, a large L2 cache
        [gpu-rtx4090] The highest clock; slow `double`
        [gpu-h100] The one that the model was checked against
       *[gpu-mi210] Warps of 64 lanes, in lockstep
    }
gpu-limits = Each SM holds { $warps } warps of { $width }, { $registers } registers and { $shared } KiB of shared memory. Memory moves up to { $bandwidth } GB/s.
gpu-sms = Number of SMs
gpu-sms-reset = Back to { $sms }
gpu-unconfirmed = Not confirmed for this GPU: { $facts }.
gpu-fact-separator = ;{ " " }
fact-fp64-rate = the speed of `double`
fact-l2-size = the size of L2
fact-latencies = latencies
fact-host-link = the speed of the link to the host
fact-copy-engines = copy engines
fact-concurrent-kernels = how many kernels run at once
fact-reserved-shared = reserved shared memory
fact-recursion = recursion
fact-idle-lanes = uncoalesced requests with idle lanes
fact-stores = how stores coalesce
fact-coalescing = the coalescing rule
fact-banks = the bank rule
fact-wide-banks = banks under wide elements

## Transactions

rule-in-order = The { $gpu } serves each half-warp alone, and coalesces it only if lane k takes word k of an aligned segment.
rule-segments = The { $gpu } serves each half-warp alone, in aligned segments of 32, 64 or 128 bytes.
rule-lines = The { $gpu } moves whole aligned lines of { $bytes } bytes.
rule-split = With { $size } bytes each, the { $gpu } serves { $lanes } lanes at a time, in aligned pieces of { $bytes } bytes.
transactions-count = { $transactions } { $transactions ->
        [one] transaction
       *[other] transactions
    }
transactions-fewest = The { access-noun } is coalesced: { $lanes } { $lanes ->
        [one] lane takes
       *[other] lanes take
    } { transactions-count } and { $bytes } bytes, the least possible here.
transactions-costly = The { access-noun } moves { $bytes } bytes in { transactions-count } where { $least } bytes would do, because { $cause }.
transactions-title-fewest = The { access-noun } moves no more than it has to.
transactions-note = **One column is one transaction:** { $bytes ->
        [0] an aligned 32, 64 or 128 bytes, moved whole.
       *[other] an aligned { $bytes } bytes, moved whole.
    }
transactions-spacing = in the order of their addresses; gaps are not drawn
transactions-spacing-groups = one brace for each group of { $lanes } lanes; gaps are not drawn
transactions-summary = **{ transactions-count }**, { $bytes } bytes, { $percent }% used
title-misaligned = The { access-noun } is misaligned: its neighbours start partway into a segment.
title-narrow = The elements are too small for this GPU to coalesce the { access-noun }.
title-unshared = Every lane { access-verbs } the same element, in a transaction of its own.
title-out-of-order = The { access-noun } takes neighbours, but not in the order of the lanes.
title-part = The { access-noun } uses only part of what it moves.
cause-segment-offset = it starts { $bytes } { $bytes ->
        [one] byte
       *[other] bytes
    } into a { $segment }-byte segment
cause-narrow = the { $gpu } coalesces only elements of 4, 8 or 16 bytes
cause-unshared = the { $gpu } cannot share one element among lanes
cause-out-of-order = its lanes do not { access-verb } one element each, in order
cause-part = the { $gpu } has no transaction of the size that it needs
cause-runs = it { access-verbs } { $runs } separate runs
advice-align = **To fix it,** let each warp start at a multiple of { $bytes } bytes, for a matrix by padding its rows.
advice-narrow = **To fix it,** let each lane take several elements at once, as a `uchar4` or a `short2`.
advice-stage = **To fix it,** move the data in order between global and shared memory, and pick it from there.
badge-lines = { $lines } { $lines ->
        [one] line
       *[other] lines
    }/request
badge-bytes = { $bytes } B/request
badge-bytes-explained = On the { $gpu }, the transactions of `{ $code }` move { $bytes } bytes of global memory per request, and the least possible is { $least }. This is the average of { $requests } { $requests ->
        [one] request
       *[other] requests
    }.
memory-lane-group = { $parts ->
        [2] half-warp { $number }
       *[other] lanes { $first }–{ $last }
    }
memory-note-unconfirmed = The rule that the { $gpu } follows for a request like this is not confirmed, so take these numbers as an estimate.

## Banks on older GPUs

rule-half-warp-banks = Shared memory on the { $gpu } is spread over { $banks } banks, { $bytes } bytes at a time, and serves each half-warp alone.
rule-kepler-banks = Shared memory on the { $gpu } is spread over { $banks } banks, 4 bytes at a time, but each bank is 8 bytes wide.
advice-split-words = **To fix it** on this GPU, keep each 4-byte word of the elements in an array of its own.
banks-in-groups = { $lanes } lanes are served at a time, so { $ideal } passes are the fewest possible.
banks-in-rounds = An element of { $size } bytes takes { $rounds } requests of one word each, for each half-warp, so { $ideal } passes are the fewest possible.
banks-kepler = In one pass a bank serves two words that are 32 apart, if they lie in one aligned run of 64.
banks-title-halves = Each half of the warp takes its own pass, without a conflict.
banks-title-kepler = Lanes that share a bank want words that it serves together.
banks-title-penalty = Every group of { $lanes } lanes takes a pass more than its banks need.
banks-cause-penalty = on the { $gpu } most accesses of 16 bytes cost an extra pass
banks-cause-rounds = each word of an element is asked for alone, which leaves banks idle
banks-cause-one-broadcast = the { $gpu } can share only one word among lanes in each pass
banks-cause-one-word = lanes { access-verb } different bytes of one word, which the { $gpu } does one at a time

## Constant memory

view-constant = Constant
rule-constant = Constant memory serves one address per pass, to all the lanes { $lanes ->
        [16] of a half-warp
       *[other] of the warp
    } that want it.
constant-free = The load is a broadcast: { $lanes } { $lanes ->
        [one] lane is
       *[other] lanes are
    } served in { view-passes }.
constant-costly = The load takes { $passes } passes where { $ideal } would do, because its lanes read different addresses of constant memory.
constant-title-free = { $groups ->
        [one] Every lane wants the same address.
       *[other] In each half-warp, every lane wants the same address.
    }
constant-title-costly = Lanes that want different addresses take turns.
advice-constant = **To fix it,** keep in constant memory only what all lanes read at the same time. A table that each lane indexes for itself belongs in shared or global memory.

## Compare GPUs

compare-title = Compare GPUs
compare-about = Runs this launch on each of the nine models.
compare-question = How would other GPUs run this launch?
compare-about-time = ≈ { $time }
compare-stopped = The comparison was stopped.
compare-failed = The comparison broke down. The rows that it finished are still true.
compare-running = Running the launch on each GPU…
compare-verdict = `{ $kernel }` runs on { $count } of the { $all } GPUs. The { $slowest } takes an estimated { $times } times as long as the { $fastest }.
compare-few = { $count ->
        [0] This launch does not finish on any of the GPUs.
       *[other] This launch finishes on only one of the GPUs.
    }
compare-detail = Counts follow each GPU's rules. Times, and the registers behind occupancy, are estimates, and the model was checked on the H100 only.
compare-gpu = GPU
compare-time = Estimated time
compare-global = Global memory moved
compare-passes = Shared and constant passes
compare-lanes = Lanes at work
compare-occupancy = Occupancy
compare-row-waiting = waiting
compare-row-running = running…
compare-row-left = not run
compare-none = none
compare-count = { $count }
compare-excess = { $times } × the least
compare-limiter = { $limiter ->
        [registers] by registers
        [shared] by shared memory
        [blocks] by block slots
       *[warps] by warp slots
    }
compare-demoted = `double` as `float`
compare-narrow-mask = 32-bit masks widened
compare-not-launched = On this GPU the program ends without making the launch.
compare-unfinished = On this GPU the launch does not finish.
compare-too-long = On this GPU the program was still running after several times the work, so it was stopped. It may wait for ever.

## Pin

pin-run = Pin this run
pin-remove = Unpin
pin-again = Pin the current run
pin-restore = Go back to it
pin-pinned = Pinned
pin-current = Current
pin-same = Edit the code or choose another GPU to compare.
pin-waiting = Running the pinned program again…
pin-not-here = This tab shows only the current run. The pinned one is beside it in the tabs to the left.
pin-failed = The pinned run could not be replayed.
pin-badge = { $now } · was { $before }
