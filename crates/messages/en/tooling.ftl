## The command line's help

cli-about = Runs CUDA C++ programs without a GPU, and reports what a GPU would do with them
cli-help-run = Compile and run a program
cli-help-link = Print a link that opens files in the Warpglass page
cli-help-sources = The program's source files
cli-help-json = Print one JSON report in place of the program's output
cli-help-mode = How much to observe
cli-help-mode-fast = Run the program; every access is still bounds-checked
cli-help-mode-profile = Also count requests, sectors, bank conflicts and divergent branches
cli-help-mode-check = Also look for races, uninitialised values, missing waits and leaks
cli-help-gpu = The GPU to model: { $known }
cli-help-engine = What runs the kernels
cli-help-seed = Picks the order in which blocks and warps run
cli-help-define = Define a macro, as 1 if no value is given
cli-help-include = Look for headers in this folder too
cli-help-arguments = The program's own arguments
cli-help-link-files = The files to open, headers included
cli-help-base = The address of the page
cli-help-sms = The number of SMs, in place of the GPU's own
cli-help-registers = Registers per thread for every kernel, in place of the estimate
cli-help-compare = With --engine webgpu: run every launch in the interpreter too, and warn of arrays that differ
cli-help-profile = Run a program, and print where its time goes, with advice
cli-help-profile-launch = The launch to describe, counted from 1. By default, the longest of each kernel
cli-help-grade = Check a folder of submissions against an exercise
cli-help-exercise = The exercise: its file, its link, or a file that holds its link
cli-help-submissions = A folder with one source file or one folder for each student; or one source file
cli-help-grade-json = Write JSON in place of CSV
cli-help-grade-output = Write to this file, in a form that spreadsheets open as UTF-8
cli-help-steps = The instructions that one run may take
cli-help-memory = The memory that one run may allocate
cli-examples = Examples:
cli-example-run = Run a program, and look for races and other mistakes
cli-example-run-options = Set a macro, model another GPU, and give the program an argument
cli-example-run-json = Write a report for a script
cli-example-profile = See where the time goes
cli-example-profile-launch = Look at the first launch, on another GPU
cli-example-link = Open a program and its header in the page on this computer
cli-example-link-base = Make a link to the page where your class finds it
cli-example-grade = Grade a class, for a spreadsheet
cli-example-grade-one = Grade one file

## What the command line says

cli-error = error
cli-warning = warning
cli-note = note
cli-repair-label = help
cli-repair = This change mends it.
cli-no-such-file = There is no file `{ $path }`. Check its name, and the folder that you are in.
cli-is-folder = `{ $path }` is a folder. Name the `.cu` files in it instead.
cli-cannot-read = `{ $path }` cannot be read: { $reason }
cli-file-too-large = `{ $path }` is larger than { $limit } MiB, the most that Warpglass reads of a file.
cli-cannot-write = The output cannot be written: { $reason }
cli-not-utf8 = `{ $path }` is not saved as UTF-8, so some of its characters were read as `�`. That is harmless in comments. If they matter, save the file as UTF-8.
cli-gpu-unsupported = The GPU `{ $name }` is not supported yet. Choose from: { $known }.
cli-generated-main = There is no `main()`, so Warpglass wrote one that launches `{ $kernel }` on inputs of its own choice. nvcc would not link this program.
cli-compare-needs-webgpu = `--compare` compares WebGPU with the interpreter. Add `--engine webgpu`.
cli-say-run = To run this file, write `warpglass run { $path }`.
cli-nvcc-option = `{ $option }` is an option of nvcc, and Warpglass has no need of it: it compiles and runs in one step. Leave it out. To choose a GPU, use `--gpu`.
cli-profile-json = For the counters and estimates as JSON, write `warpglass run --mode profile --json`.
cli-stray-argument = There is no file `{ $path }`. If it is an argument for the program, write `--` before it.
cli-too-many-steps = The program is still running after { $limit } steps, and was stopped. Look for a loop that never ends, or allow more with `--max-steps`.
cli-progress-host = Running host code
cli-progress-launch = Launch { $number }: { $done } of { $blocks } blocks done

## warpglass profile

cli-profile-no-launch = There is no estimate for launch { $number }. The program started { $count }; of the first { $kept }, those that ran to their end have one.
cli-profile-nothing = The program gave the GPU no work, so there is nothing to profile.
cli-profile-caveat = All times are estimates, worked out from counts. The model was checked on the H100 only.
cli-profile-track = Where
cli-profile-operation = What
cli-profile-code = Code
cli-profile-by-line = By line
cli-profile-start = From (µs)
cli-profile-more = … and { $count } more
cli-profile-more-kernels = Other kernels take less time, and are left out: { $count }. Pick one of their launches with `--launch`.
cli-profile-launch = { $title }: ≈ { $time }
cli-profile-registers = Registers per thread: { $registers }, { $source }
cli-profile-space = Memory
cli-profile-read = Read
cli-profile-written = Written

## warpglass grade

cli-no-submissions = The folder `{ $path }` has no submissions in it.
cli-submission-empty = There is no source file here. Unpack archives first; symbolic links are not followed.
cli-submission-too-large = A submission can have at most { $files } source files, with { $size } MiB of text.
cli-no-such-folder = There is no folder `{ $path }`. Check its name, and the folder that you are in.
cli-exercise-is-folder = `{ $path }` is a folder. Name the exercise first, and then the folder of submissions.
cli-submission-not-source = This is not a source file, whose name ends in `.cu`. Unpack it if it is an archive, or else rename it.
cli-output-is-input = `{ $path }` is the exercise or a source file, and the grades would replace it. Choose another name, such as `grades.csv`.
cli-cannot-write-file = `{ $path }` cannot be written: { $reason }
cli-progress-grade = Grading { $number } of { $count }: { $name }
cli-graded = { $passed } of { $count } passed.
cli-graded-by-hand = { $passed } of { $count } passed. Warpglass could not judge { $unjudged }: look for `unreadable` and `unsupported`, and mark those by hand.
