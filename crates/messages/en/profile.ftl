## The Profile tab and `warpglass profile`

quantity = { $value }{"\u00A0"}{ $unit }
figure = { $value }
percentage = { $value }%
percentage-tiny = under 1%

## The timeline

profile-pace =
    { $pace ->
       *[kernels] Kernels set the pace: they run for { $share } of an estimated { $length }.
        [mixed] Kernels run for { $share } of an estimated { $length }.
        [copies] Copies set the pace: kernels run for { $share } of an estimated { $length }.
        [faults] Page faults set the pace: apart from waiting for pages, kernels run for { $share } of an estimated { $length }.
        [calls] The cost of calls and launches sets the pace: kernels run for { $share } of an estimated { $length }.
        [host] The GPU often waits for the host: kernels run for { $share } of an estimated { $length }.
        [device] Fills and copies on the GPU set the pace: kernels run for { $share } of an estimated { $length }.
    }
profile-no-kernels = No kernel has run: the GPU only moves data, over an estimated { $length }.
profile-whole = Time counts from the GPU's first work. The whole program takes about { $whole }, of which { $host } is host code (a CPU estimate).
profile-overlap = Time counts from the GPU's first work. Work in different streams overlaps, which saves about { $saved }.
profile-no-estimate = This launch has no estimate, because it has not run to its end.
track-host = Host
track-default = Default stream
track-stream = Stream { $number }
track-more = { $count } more
timeline-cut = The timeline and the figures drawn from it cover the first { $kept } calls and operations. The run goes on to about { $whole }.
timeline-generated = The copies and calls around the kernel are those of the generated `main()`.
timeline-label = Timeline of the host and of each stream. The arrow keys select a launch.
timeline-folded = Folded: { $length } in which the GPU has no work
timeline-fold = Fold pauses
timeline-zoom-in = Zoom in
timeline-zoom-out = Zoom out
timeline-zoom-launch = Zoom to launch
timeline-position = Position in the timeline
timeline-hint = Zoom in. You can also drag across the timeline.
timeline-kernel = Kernel, by launch number
timeline-copy = Copy or call
timeline-host-code = Host code
timeline-wait = Waiting
timeline-faults = Page faults
bar-detail = { $what }: ≈ { $time }
bar-detail-on-line = Line { $line }: { $what }, ≈ { $time }
bar-host-code = Host code
bar-host-code-detail = Host code, as a CPU estimate
bar-call = `{ $name }`
bar-library-call = A library call
bar-launch = Launching `{ $kernel }`
bar-wait = Waits for the GPU
bar-wait-on-line = Waits for the GPU on line { $line }
bar-wait-detail = { $call } waits for the GPU
bar-queue-full = Waits for room in the GPU's queue
bar-kernel = `{ $kernel }`
bar-zero-copy = `{ $kernel }`, which uses { $size } of the host's memory in place
bar-faults = Page faults, { $size }
bar-faults-device = The kernel waits for { $size } of managed pages
bar-faults-host = The host waits for { $size } of managed pages
bar-prefetch =
    { $to ->
        [host] Prefetch out, { $size }
       *[device] Prefetch in, { $size }
    }
bar-fill = Fill, { $size }
bar-copy =
    { $route ->
       *[in] Copy in, { $size }
        [out] Copy out, { $size }
        [host] Copy on the host, { $size }
        [device] Copy on the GPU, { $size }
    }
bar-copy-detail =
    { $copy }{ $memory ->
        [pageable] , pageable,
        [pinned] , pinned,
       *[device] ,
    } at { $rate } of a peak of { $peak }

## Bandwidth

bandwidth-of-kernel = `{ $kernel }` reaches { $share } of device memory's peak bandwidth.
bandwidth-of-copies = { $name } reach { $share } of their peak bandwidth.
bandwidth-nothing = No data has moved.
bandwidth-peaks = On the { $gpu }, the link to the host carries at most { $link } each way, and device memory { $memory }. Effective bandwidth is bytes over time.
bandwidth-copies =
    { $memory ->
        [device] Copies on the GPU
        [faults] Page faults { $route ->
                [out] on the host
               *[in] in kernels
            }
        [pageable] Pageable copies { $route ->
                [out] out
               *[in] in
            }
       *[pinned] Pinned copies { $route ->
                [out] out
               *[in] in
            }
    }
bandwidth-kernel =
    { $launches ->
        [1] `{ $kernel }`, launch { $number }
       *[other] `{ $kernel }`, longest of { $launches }
    }
bandwidth-figure = { $size } in { $time } is { $rate }, { $share }

## The estimate, and its causes

estimate-title = **Model estimate** of launch { $number }, `{ $kernel }`, on the { $gpu }
estimate-caveat = Worked out from counts, not timed. Checked on the H100 only.
causes-verdict = `{ $kernel }` takes an estimated { $time }, and { $share } of that goes to { $cause }.
causes-mixed = No one cause takes most of its time.
cause-figure = { $time }, { $share }
cause =
    { $cause ->
       *[launch] Starting the kernel
        [block-starts] Starting blocks
        [issue] Issuing instructions
        [fp32] `float` arithmetic
        [fp64] `double` arithmetic
        [integer] Integer arithmetic
        [special] Special functions
        [shared] Shared memory
        [constant] Constant memory
        [texture] Texture fetches
        [l1] The L1 cache
        [l2] The L2 cache
        [dram] Device memory
        [host-link] The link to the host
        [faults] Page faults
        [atomics] Atomics
        [memory-latency] Waiting for loads
        [arithmetic-latency] Waiting for results
        [barriers] Waiting at barriers
        [tail] Idle SMs
    }
cause-in-sentence =
    { $cause ->
       *[launch] starting it
        [block-starts] starting its blocks
        [issue] issuing instructions
        [fp32] `float` arithmetic
        [fp64] `double` arithmetic
        [integer] integer arithmetic
        [special] special functions
        [shared] shared memory
        [constant] constant memory
        [texture] texture fetches
        [l1] the L1 cache
        [l2] the L2 cache
        [dram] device memory
        [host-link] the link to the host
        [faults] page faults
        [atomics] atomics
        [memory-latency] waiting for loads
        [arithmetic-latency] waiting for results
        [barriers] waiting at barriers
        [tail] idle SMs
    }
cause-explained =
    { $cause ->
       *[launch] Even an empty kernel takes that long. The launch is too small to show what the GPU can do.
        [block-starts] The GPU hands out blocks at a limited rate, and each of these has little to do.
        [issue] Each scheduler starts a limited number of instructions per clock, however few lanes take part.
        [fp32] The units for `float` are busy, so only less arithmetic would make it faster.
        [fp64] The units for `double` are busy, and most GPUs have few of them.
        [integer] The units for integers are busy. Division and `%` are especially slow.
        [special] Roots, divisions, sines, logarithms and conversions share a few slow units.
        [shared] An SM makes one pass over its banks at a time, and each conflict adds a pass.
        [constant] Constant memory serves one address at a time, so lanes that differ take turns.
        [texture] The texture units are busy.
        [l1] An SM looks up a limited number of cache lines per clock, so scattered requests queue.
        [l2] All SMs fetch their sectors through this one cache.
        [dram] Its bytes move about as fast as device memory allows, so only moving fewer would help.
        [host-link] It uses the host's pinned memory in place, and each request crosses the slow link.
        [faults] It stalls whenever it touches a managed page that the GPU does not hold yet.
        [atomics] Atomics on the same address take turns.
        [memory-latency] A load takes hundreds of clocks, and there are too few other warps to run meanwhile.
        [arithmetic-latency] Each instruction needs the result of the one before, and there are too few other warps to run meanwhile.
        [barriers] At `__syncthreads()` every warp waits for the slowest of its block.
        [tail] Some SMs have no block while others still work.
    }

## Waves

waves-few =
    { $blocks ->
        [one] 1 block leaves
       *[other] { $blocks } blocks leave
    } { $idle ->
        [one] 1 SM
       *[other] { $idle } SMs
    } idle.
waves-count =
    { $blocks ->
        [one] 1 block takes
       *[other] { $blocks } blocks take
    } { $waves ->
        [one] 1 wave
       *[other] { $waves } waves
    }.
waves-detail =
    { $sms ->
        [one] The SM holds { $slots } at once
       *[other] { $sms } SMs hold { $slots } each
    }; { $waves ->
        [one] the GPU
       *[other] wave { $waves }
    } is { $full } full.
waves-placement = block { $block } on SM { $sm }
waves-sm = SM { $number }
waves-label = Blocks on SMs: a column for each SM, and a band for each wave.
waves-note =
    { $lines ->
        [1] A band is a wave, and a column is an SM.
       *[other] A column is an SM, and each wave wraps onto { $lines } bands.
    } Real GPUs promise no order.

## Occupancy

occupancy-verdict =
    { $percent ->
        [100] Occupancy can reach 100%.
       *[other] Occupancy stops at { $percent }%.
    }
occupancy-limits = Blocks per SM that each limit allows
occupancy-limit =
    { $limiter ->
       *[warps] Warp slots
        [blocks] Block slots
        [registers] Registers
        [shared] Shared memory
    }
occupancy-limiter = Limiter
occupancy-resources = Shared memory: { $block } per block, { $sm } per SM
occupancy-registers = Registers per thread
occupancy-registers-estimated = an estimate
occupancy-registers-reset = Use the estimate, { $registers }
occupancy-registers-set = set by you
occupancy-chart-best = No block size gives more occupancy than { $threads }.
occupancy-chart-better = Blocks of { $threads } threads would reach { $percent }%.
occupancy-chart-detail = Occupancy over block size, with the same registers per thread and shared memory per block. More is not always faster.
occupancy-chart-axis = Threads per block
occupancy-chart-point = { $threads } threads: { $percent }%

## The roofline

roofline-bound =
    { $roof ->
       *[memory] The kernel is bound by memory.
        [arithmetic] The kernel is bound by arithmetic.
    }
roofline-below = The kernel is well below the roof.
roofline-detail =
    { $intensity } FLOP per byte; { $share } of the { $roof ->
       *[memory] memory
        [arithmetic] arithmetic
    } roof (model).
roofline-no-flops = With no floating-point arithmetic, it has no point here. It reaches { $share } of the memory roof.
roofline-point = `{ $kernel }`: { $flops }
roofline-peak =
    { $precision ->
       *[float] { $flops }
        [double] { $flops } in `double`
    }
roofline-across = FLOP per byte
roofline-thousands = { $value }k
roofline-up = GFLOP/s

## Hiding latency

warps-hidden =
    With { $warps ->
        [one] 1 warp
       *[other] { $warps } warps
    } on the SM, a scheduler always has one to run.
warps-exposed =
    With { $warps ->
        [one] 1 warp
       *[other] { $warps } warps
    } on the SM, a scheduler has work for { $busy } of the time.
warps-detail =
    A typical warp runs for { $burst ->
        [one] 1 clock
       *[other] { $burst } clocks
    }, then waits { $wait } for { $cause ->
       *[memory] memory
        [results] a result
    }. { $fits ->
       *[yes] It takes { $needed } warps to hide all of that wait.
        [no] Hiding all of that wait would take { $needed } warps, more than an SM holds.
    }
warps-waiting-memory = Waiting for memory
warps-waiting-result = Waiting for a result
warps-note =
    { $schedulers ->
        [one] The SM has one scheduler.
       *[other] This is one of the SM's { $schedulers } schedulers, which share its warps.
    } The waits are evened out.{ $limit ->
        [bandwidth] {" "}This kernel is bound by bandwidth, so more warps would only queue for memory.
       *[none] {""}
    }
warps-resident = Warps on the SM
warps-drawn = ({ $warps } for the scheduler below)
warps-actual = as in this launch
warps-reset = Back to this launch's { $warps }
warps-scheduler = Scheduler
warps-warp = Warp { $number }
warps-running = Running
warps-ready = Ready, but not its turn
warps-clocks = { $clocks } clocks

## Memory spaces

spaces-verdict =
    { $balance ->
        [none] The threads leave device memory alone.
       *[other] The threads ask for { $asked }, and device memory moves { $moved }.
    }
spaces-detail =
    { $balance ->
        [none] They use no global, local or texture memory.
        [waste] Memory moves in whole pieces, so bytes that nobody asked for come along.
        [cached] Lanes that read the same bytes share them, and caches serve what was read before.
       *[even] Each byte moves about once.
    }
spaces-key = Arrows up are reads, and arrows down are writes. Caches and registers are modelled.
spaces-threads = Threads
spaces-read = read
spaces-written = written
space-name =
    { $space ->
        [registers] Registers
        [shared] Shared
        [constant] Constant
        [local] Local
        [texture] Texture
       *[global] Global
        [l1] L1 cache
        [l2] L2 cache
        [dram] Device memory
        [host] Host memory (whole run)
    }

## Counters

counters-verdict = Line { $line } costs the most, with { $share } of the time that the kernel's code takes.
counters-no-lines = The kernel ran no statement.
counters-detail = Figures with ≈ rest on the model of the optimiser or of the caches. The others are counted.
counters-hint = Pick a line to see all of its counters, or a counter to see it on every line.
counters-line = Line
counters-on-line = Line { $line }
counters-time = Time
counters-counter = Counter
counters-metric = Nsight Compute's name
counters-launch = Launch
counters-show-zeros = Show the { $count } counters that are zero
counters-hide-zeros = Hide the counters that are zero
counter =
    { $id ->
        [warps] Warps
        [global_load_requests] Global load requests
        [global_load_sectors] Global load sectors
        [global_store_requests] Global store requests
        [global_store_sectors] Global store sectors
        [shared_load_wavefronts] Shared load passes
        [shared_load_conflicts] Shared load conflicts
        [shared_store_wavefronts] Shared store passes
        [shared_store_conflicts] Shared store conflicts
        [divergent_branches] Divergent branches
        [constant_requests] Constant requests
        [constant_passes] Constant passes
        [global_atomic_requests] Global atomic requests
        [shared_atomic_requests] Shared atomic requests
        [global_atomic_passes] Global atomic passes
        [shared_atomic_passes] Shared atomic passes
        [texture_requests] Texture requests
        [local_load_sectors] Local load sectors
        [local_store_sectors] Local store sectors
        [l1_hits] L1 hits
        [l1_misses] L1 misses
        [l2_hits] L2 hits
        [l2_misses] L2 misses
        [dram_bytes_read] Bytes read from device memory
        [warp_instructions] Warp instructions
        [thread_instructions] Thread instructions
        [fp32_operations] `float` operations
        [fp64_operations] `double` operations
        [integer_operations] Integer operations
        [conversions] Conversions
        [special_instructions] Special-function instructions
        [lanes] Lanes at work
       *[other] `{ $id }`
    }

## Advice

advice-heading = What to try, biggest gain first
advice-line = Line { $line }
advice-none = Nothing that Warpglass looks for would save { $percent }% or more.
advice-none-small = There is little to gain here: the launch is so small that starting it takes longest. Make the problem larger to see what its accesses and branches cost.
advice-gain-run = saves up to { $percent }% of the run
advice-gain-kernel = up to { $percent }% of `{ $kernel }`
advice-coalesce = Let neighbouring lanes use neighbouring elements of `{ $array }`.
advice-coalesce-evidence = `{ $code }` moves { $cost } sectors per request where { $ideal } would do.
advice-coalesce-bytes = `{ $code }` moves { $cost } bytes per request where { $ideal } would do.
advice-banks = Spread the lanes over the banks of `{ $array }`.
advice-banks-evidence = `{ $code }` takes { $cost } passes per request where { $ideal } would do. Pad its rows, or change the index.
advice-divergence =
    { $form ->
       *[branch] Let the lanes of a warp take the same branch.
        [loop] Give the lanes of a warp about the same number of turns.
    }
advice-divergence-evidence = `{ $code }` splits a warp in { $split } of its tests, and { $lanes } of the lanes work inside it.
advice-double = Keep this line in `float`: end its constants with `f`, and call functions such as `sinf` and `powf`.
advice-double-literal = Write `{ $literal }f` in place of `{ $literal }`.
advice-double-evidence =
    A constant without `f` is a `double`, and pulls the expression with it: { $operations } operations here. { $slowdown ->
        [1] Each needs conversions.
       *[other] The { $gpu } does those { $slowdown } times slower, and has to convert too.
    }
advice-block-size = Use blocks of { $threads } threads.
advice-block-partial = A block of { $threads } takes up { $lanes } lanes, and the rest of them never work.
advice-block-slots = An SM holds at most { $blocks } blocks, so blocks of { $threads } stop occupancy at { $percent }%.
advice-block-starts = Each of the { $blocks } blocks has to be started, and { $threads } threads do little in return.
advice-block-large = { $blocks } blocks of { $threads } threads do not spread evenly over { $sms } SMs.
advice-few-blocks = Launch more blocks, and give each thread less to do.
advice-split-loop = Split each thread's loop among the threads of more blocks, and combine their results.
advice-few-blocks-evidence =
    The grid has { $blocks ->
        [one] 1 block
       *[other] { $blocks } blocks
    } where the { $sms } SMs have room for { $room }, while each thread loops about { $turns } times.
advice-less-shared = Cut shared memory from { $now } to { $most } per block.
advice-fewer-registers = Cut registers from { $now } to { $most } per thread, for example with smaller local arrays.
advice-occupancy-evidence = Then { $blocks } blocks fit on an SM, and occupancy rises from { $before }% to { $after }%.
advice-copies = Keep the data on the GPU, and do more with it there.
advice-copies-evidence = Copying { $size } takes { $copying }, however fast the kernels get. They take { $computing }.
advice-pageable = Allocate the host's arrays with `cudaMallocHost`, and reuse them.
advice-pageable-evidence = Pageable memory is copied at { $now }, and pinned memory at { $pinned }.
advice-faults = Move managed memory ahead of its use with `cudaMemPrefetchAsync`.
advice-faults-evidence = Fetching pages as they are touched takes { $now }. Prefetching them would take { $ahead }.

## How the model works

model-button = How the model works
model-intro = **Nothing here was timed.** Warpglass runs your program, counts what each line does, and works out times from those counts and from the facts of the chosen GPU.
model-kernels = **Kernels.** The code is costed as an optimiser would leave it. Each part of the GPU then needs some time: issuing instructions, arithmetic, each level of memory, atomics, and waits that other warps cannot hide. The slowest sets the pace, and starting the kernel comes on top.
model-copies = **Copies and streams.** A copy takes a fixed cost, and then its bytes at the speed of the link. Pageable memory is first copied by the host. Streams overlap as far as the GPU has copy engines and free SMs.
model-host = **Host code** is a rough estimate for one core of a typical CPU after `g++ -O2`. It can be off by a factor of five, so a speed-up that your program prints gives only the order of magnitude.
model-checked = **Checked on the H100 only.** Other GPUs use the same formulas with their published figures. Managed memory was checked on none.
model-left-out = **Left out:** starting CUDA, which slows a real program's first calls; data that stays in the caches between kernels; and changes of clock speed.
