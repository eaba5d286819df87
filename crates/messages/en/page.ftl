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
