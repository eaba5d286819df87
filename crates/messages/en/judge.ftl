## Exercises that cannot be read

exercise-not-in-link = This link holds a program but no exercise. Make one with **Write an exercise**, under **Lessons**.
exercise-too-large = An exercise can hold at most { $limit } MiB of text.
exercise-invalid = This is not an exercise that Warpglass can read: { $detail }.
exercise-version = This exercise is in version { $version } of the format, and this Warpglass reads version 1. Get the latest Warpglass.
exercise-too-many = An exercise can have at most { $cases } sizes and { $goals } goals.
exercise-tolerance = An exercise's tolerance must be at least 0 and less than 1.
exercise-no-files = An exercise needs a starter and a reference solution, each of at least one file.
exercise-unknown-gpu = This exercise asks for the GPU `{ $name }`, which this version of Warpglass does not have.

## Verdicts

judge-no-problems = No problems
judge-right-result = The result is right
judge-runs =
    { $count ->
        [one] 1 run
       *[other] { $count } runs
    }
judge-score = { $right } of { $total } right
judge-in-case = With `{ $case }`: { $reason }
judge-in-other-order = { $reason } That was with blocks and warps in another order.
judge-at = `{ $place }`: { $reason }
judge-does-not-fit = The exercise cannot launch this kernel. Keep the starter's name and parameters. { $reason }
judge-reference = The exercise's reference solution does not pass. { $reason }
judge-wrong-number = `{ $place }` is { $got }, but should be { $expected }.
judge-missing-number = `{ $place }` should be { $expected }, but the program has no such value.
judge-wrong-line = The program prints `{ $got }` where it should print `{ $expected }`.
judge-missing-line = The program should also print `{ $expected }`.
judge-extra-line = The program prints `{ $got }`, which it should not.
judge-exit-code = The program ends with the exit code { $code } instead of 0.
judge-too-many-steps = The program is still running after { $limit } steps. Look for a loop that never ends.
judge-too-much-output = The program prints more than { $limit } MiB.
judge-no-constant = The program needs a constant `{ $name }`, such as `const int { $name } = 256;`, so that it can be tried on several sizes.
judge-no-parameter = The kernel `{ $kernel }` has no parameter `{ $name }`.
judge-no-variable = There is no variable `{ $name }` outside the functions to take the result from.
judge-no-result = It writes no array and prints nothing, so there is no result to compare.
judge-goal-missed = The result is right, but a goal is not met. { $goal }. This program has { $figure }.
judge-goal-unmeasured = The result is right, but this program has no figure for a goal. { $goal }.

## Goals

goal-own-words = { $text }
goal-number = { $value }
goal-exactly = { $name }: { $most }
goal-at-most = { $name }: at most { $most }
goal-at-least = { $name }: at least { $least }
goal-between = { $name }: from { $least } to { $most }
goal-measure =
    { $measure ->
        [globalLoads] Global reads
        [globalStores] Global writes
        [globalAtomics] Global atomic operations
        [globalLoadRequests] Global load requests
        [globalStoreRequests] Global store requests
        [globalLoadSectors] Global sectors loaded
        [globalStoreSectors] Global sectors stored
        [loadSectorsPerRequest] Sectors per request, worst load
        [storeSectorsPerRequest] Sectors per request, worst store
        [wastedSectors] Wasted sectors
        [bankConflicts] Bank conflicts
        [passesPerRequest] Passes per shared request, at worst
        [divergentBranches] Divergent branches
        [lanesAtWork] Lanes at work in %
        [statements] Statements run by all threads
        [constantRequests] Constant memory requests
        [addressesPerConstantRequest] Addresses per constant request, at worst
        [textureRequests] Texture requests
        [launches] Launches
        [blocks] Blocks
        [warps] Warps
        [threadsPerBlock] Threads in the largest block
        [registers] Estimated registers per thread
        [localSectors] Estimated sectors of local memory moved
        [occupancy] Estimated occupancy in %
        [leastOccupancy] Estimated occupancy in % on the worst GPU
        [warpWidth] Lanes in a warp
        [sms] SMs
        [problems] Problems { $of }
        [printed] The number printed after “{ $of }”
        [prints] Times that it prints “{ $of }”
        [mentions] Times that the code says “{ $of }”
       *[differentResults] Different results among the schedules
    }
