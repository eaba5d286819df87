# The Memory picture. `$kind` is load, store or atomic.

memory-none = This warp makes no request to global, shared or constant memory.
memory-none-recorded = This warp makes no request to global, shared or constant memory in the steps that were recorded.
memory-bad = In `{ $code }`, { $lanes } { $lanes ->
        [one] lane accesses memory that it
       *[other] lanes access memory that they
    } may not.
memory-detail-global = A request is one warp running one load or store.
memory-detail-shared = Shared memory is spread over { $banks } banks, { $bytes } bytes at a time.
memory-detail = { $lesson } This is warp { $warp } on line { $line }.
memory-detail-nearest = { $lesson } This step makes none, so here is the nearest request of warp { $warp }, on line { $line }.
memory-site = { $line }: { access-noun } `{ $code }`
memory-site-sectors = { $sectors } { $sectors ->
        [one] sector
       *[other] sectors
    }
memory-lanes = { $lanes } { $lanes ->
        [one] lane
       *[other] lanes
    }
memory-lane = lane { $lane } { access-verbs } `{ $element }`
memory-lane-bad = lane { $lane } may not access `{ $element }`
memory-lane-masked = lane { $lane } sits this out
memory-note-bad = Lanes with a bad address are marked with a cross, and left out of this picture's counts.
memory-note-atomic = Atomics are counted here as stores are, which is an estimate. Lanes that update the same address also take turns, and that is not drawn.
memory-note-requests = Only the first { $requests } requests of this statement were recorded.
memory-note-sites = The list shows { $shown } of the { $sites } accesses in this warp's code, those around the selected one.
memory-note-local = `{ $code }` on line { $line } is in the thread's own local memory. The compiler may keep it in registers, so no cost is shown.
view-space = Memory space
view-global = Global
view-shared = Shared
view-sites = This warp's accesses
view-site = line { $line } `{ $code }`

## Global memory

sectors-coalesced = The { access-noun } is coalesced: { $lanes } lanes { access-verb } { $bytes } bytes in { $sectors } { $sectors ->
        [one] sector
       *[other] sectors
    }, the fewest possible.
sectors-one-lane = One lane { access-verbs } { $bytes } { $bytes ->
        [one] byte
       *[other] bytes
    }, which takes a whole sector.
sectors-same = All { $lanes } active lanes { access-verb } the same address, so the { access-noun } touches 1 sector.
sectors-costly = The { access-noun } touches { $sectors } sectors where { $ideal } would do, because { $cause }.
cause-offset = it starts { $bytes } { $bytes ->
        [one] byte
       *[other] bytes
    } into a sector
cause-holes = its { $lanes } active lanes have masked ones between them
cause-struct = each lane { access-verbs } { $size } { $size ->
        [one] byte
       *[other] bytes
    } of a { $element }-byte struct
cause-strided = its lanes { access-verb } { $bytes } bytes apart
cause-mostly-strided = most neighbouring lanes { access-verb } { $bytes } bytes apart
cause-runs-offset = it { access-verbs } { $runs } separate runs that do not all line up with sectors
cause-runs-short = it { access-verbs } { $runs } separate runs that end partway through a sector
cause-groups = its lanes { access-verb } { $addresses } elements that lie apart
cause-scattered = its lanes { access-verb } scattered addresses
cause-arrays = its lanes { access-verb } different arrays
title-empty = No lane of this request has a good address.
title-bad = The { access-noun } has { $lanes } { $lanes ->
        [one] lane
       *[other] lanes
    } with a bad address.
title-one-lane = Only one lane takes part in the { access-noun }.
title-same = { $kind ->
        [load] The load is a broadcast: every lane gets the same element.
        [store] Every lane writes the same element, and one of them wins.
       *[atomic] Every lane updates the same element, one after another.
    }
title-coalesced = The { access-noun } is coalesced: lanes { access-verb } neighbours.
title-partial = The { access-noun } is coalesced, but only { $lanes } lanes take part.
title-sharing = The { access-noun } is coalesced: lanes share { $elements } neighbouring elements.
title-coalesced-runs = The { access-noun } is coalesced: { $runs } runs of neighbours fill their sectors.
title-packed = The { access-noun } needs no more sectors than its bytes do.
title-offset = The { access-noun } is offset: its neighbours spill into one more sector.
title-holes = The { access-noun } has holes: masked lanes leave their bytes unused.
title-member = The { access-noun } picks one member from each struct.
title-piece = The struct is copied { $size } { $size ->
        [one] byte
       *[other] bytes
    } at a time; this { access-noun } is one piece.
title-strided = The { access-noun } is strided: lanes skip the bytes between them.
title-strided-apart = The { access-noun } is strided: each lane needs its own sector.
title-runs = The { access-noun } falls into { $runs } separate runs of neighbours.
title-groups = The lanes of the { access-noun } share { $addresses } elements that lie apart.
title-scattered = The { access-noun } is scattered: its addresses have no common step.
title-arrays = The { access-noun } goes to more than one array.
advice-offset = **This costs little:** one extra sector per request. It goes away if each warp starts at a multiple of { $bytes } bytes.
advice-struct = **To fix it,** keep each member in an array of its own, so that neighbouring lanes access neighbouring bytes. If the kernel uses the other members too, the cache may already hide part of this cost.
advice-column = **To fix it,** let `threadIdx.x` run along a row instead of down a column. Where one side has to go down columns, as in a transpose, pass a tile through shared memory.
advice-strided = **To fix it,** arrange the data or the index so that neighbouring threads access neighbouring elements.
advice-runs = **To lower it,** make each run start at a multiple of { $bytes } bytes, for a matrix by padding its rows, or make the block wider in x so that a warp has fewer runs.
sectors-note = **One column is one sector:** { $bytes } bytes, or { $count } values like these. Memory only moves whole sectors.
sectors-adjacent = { $lines ->
        [0] no sectors
        [one] within one { $bytes }-byte cache line
       *[other] side by side, in { $lines } cache lines of { $bytes } bytes
    }
sectors-spaced = { $bytes } bytes from one sector to the next; the gaps are not drawn
sectors-apart = the gaps between sectors are not drawn
sectors-at = at byte { $byte }
sectors-summary = **{ $sectors } { $sectors ->
        [one] sector
       *[other] sectors
    }** in { $lines } cache { $lines ->
        [one] line
       *[other] lines
    }, { $percent }% used
view-useful-bytes = { $bytes } B useful
view-wasted-bytes = { $bytes } B wasted
plan-elements = It touches { $elements } { $elements ->
        [one] element
       *[other] elements
    } of `{ $array }`.
plan-row = It runs along a row of `{ $array }`.
plan-column = It runs down a column of `{ $array }`.
plan-rows = It touches { $rows } rows of `{ $array }`.
plan-between = { $elements ->
        [one] element
       *[other] within elements
    } { $range }
plan-rectangle = { $rows ->
        [one] row
       *[other] rows
    } { $row_range }, { $columns ->
        [one] column
       *[other] columns
    } { $column_range }
plan-size = { $length } long
plan-size-2d = { $rows } × { $columns }
plan-part = { $size }, in part
view-row-length = Row length
shape-set = as you set it
shape-type = from its type
shape-index = from `{ $code }` in the index
shape-none = none; wrapped to fit

## Shared memory

banks-costly = The { access-noun } takes { $passes } passes where { $ideal } would do, because { $cause }.
banks-cause-strided = its lanes { access-verb } { $words } words apart
banks-cause-collision = lanes want different words from one bank, such as bank { $bank }
banks-free = The { access-noun } has no bank conflict: { $lanes } { $lanes ->
        [one] lane is
       *[other] lanes are
    } served in { $passes } { $passes ->
        [one] pass
       *[other] passes
    }.
banks-atomic-collides = The atomic has no bank conflict, but lanes that update the same word take turns.
banks-title-one = All { $lanes } lanes want bank { $bank }, so they take turns.
banks-title-some = { $lanes } lanes use { $banks } banks, and some have to wait.
banks-title-own = No two lanes want the same bank, so all go at once.
banks-title-sharing = Lanes that share a bank want the same word.
banks-title-groups = Wide elements go in groups, each without a conflict.
banks-extra = { $extra ->
        [0] No extra passes
        [one] 1 extra pass
       *[other] { $extra } extra passes
    }
banks-served = lane { $lane } is served in pass { $pass }
banks-rule = A bank serves one { $bytes }-byte word per pass.{ $unused ->
        [0] { "" }
        [one] { " " }One bank is idle.
       *[other] { " " }{ $unused } banks are idle.
    }
banks-sharing = A bank serves one { $bytes }-byte word per pass, to all the lanes that want it.
banks-wide = With { $size } bytes each, { $lanes } lanes are served at a time, so { $ideal } passes are the fewest possible.
banks-layout = Every { $banks } words, the banks start over.
banks-layout-rows = Rows of { $words } { $words ->
        [one] word
       *[other] words
    }: each starts { $shift ->
        [0] in the same bank
        [one] one bank later
       *[other] { $shift } banks later
    }.
banks-row = row { $row }
banks-from = from [{ $index }]
banks-lane = Lane { $lane } { access-verbs } `{ $element }`
banks-word = that is word { $word }
banks-word-in-row = word { $row } × **{ $length }** + { $column } = { $word }
banks-word-of-byte = byte { $byte } is in word { $word }
banks-modulo = { $word } mod { $banks } = **bank { $bank }**
advice-padding = **To { $passes ->
        [one] fix
       *[other] lower
    } it,** pad the rows of `{ $array }` from { $row } to { $padded } elements. This request would then take { $passes } { $passes ->
        [one] pass
       *[other] passes
    }.
advice-bank-stride = **To fix it,** let neighbouring lanes access neighbouring elements, or elements an odd number apart.
view-lane = lane
view-bank = bank
view-pass = pass
view-bank-layout = Part of the array, each element marked with its bank.
