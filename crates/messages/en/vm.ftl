# Faults that the interpreter finds while a program runs.

memory-limit = This program needs more than { $limit } MiB of memory, which is Warpglass's limit here. Try a smaller size.
