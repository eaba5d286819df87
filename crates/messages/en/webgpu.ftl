# Running launches on the user's own GPU.

## Launches that the interpreter runs instead

webgpu-interpreted = `{ $kernel }` ran in the simulator, not on your GPU. { $reason }
webgpu-all-interpreted = From this launch on, the simulator ran the kernels, not your GPU. { $reason }
webgpu-reason-no-adapter = WebGPU finds no GPU to use on this computer.
webgpu-reason-lost = The connection to the GPU was lost, as happens when a kernel runs for seconds or the driver restarts. { $detail }
webgpu-reason-memory = The GPU has too little free memory for its arrays. Try a smaller size.
webgpu-reason-refused = WebGPU refused it: { $detail }
webgpu-reason-not-asked = It was only translated.

## Checking against the simulator

webgpu-check-nothing = No launch wrote anything on your GPU, so there is nothing to compare.
webgpu-check-same = Your GPU and the simulator agree exactly, on all { $values } values in the arrays that { $launches ->
        [one] the launch
       *[other] { $launches } launches
    } wrote to.
webgpu-check-close = Your GPU and the simulator agree on all { $values } values in the arrays that { $launches ->
        [one] the launch
       *[other] { $launches } launches
    } wrote to. { $close ->
        [one] One is a float that differs
       *[other] { $close } are floats that differ
    } within the tolerance.
webgpu-check-wrong = Your GPU and the simulator disagree on { $wrong } of { $values } values.
webgpu-check-tolerance = Both run each launch from the same inputs. Integers must be equal. A float may be off by { $relative }% of its value, plus { $array }% of the largest in its array.
webgpu-differs = Your GPU and the simulator disagree on { $wrong } of the { $values } values in `{ $array }`. Value { $index } is { $gpu } on the GPU and { $interpreter } in the simulator. That happens when a result depends on the order of threads, as with atomics or a race, or when rounding errors grow.
