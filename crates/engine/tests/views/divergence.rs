use crate::*;

#[test]
fn a_reduction_halves_its_lanes_each_turn() {
    let view = reduce().thread([0; 3], 0, 12).at(8, 2).divergence();
    assert_eq!(say(&view.verdict), "Only 8 of 32 lanes run line 8 now, and the next time it is 4.");
    assert!(say(&view.detail).ends_with("Over the launch, line 8 uses 18% of its lanes."));
    let turns: Vec<_> = view.rows.iter().filter(|row| row.kind == RowKind::Turn).map(|row| say(&row.label)).collect();
    assert_eq!((&*turns[1], &*turns[6]), ("loop, turn 2: `d = 2`", "the loop ends"));
    let first = &view.splits[0];
    let line = |row: u32| view.rows[row as usize].step.as_ref().unwrap().line;
    assert_eq!((line(first.from), line(first.to), first.rejoins), (7, 9, true));
    assert!(!view.splits.last().unwrap().rejoins);

    assert_eq!(say(&view.table_title), "At this step, lane 12 sets `s[12]` to 54.");
    let values = |label: &str| {
        let row = view.table.iter().find(|row| say(&row.label) == label).unwrap_or_else(|| panic!("no row {label}"));
        [12, 13].map(|lane| row.values[lane].as_deref())
    };
    assert_eq!(values("`t % (2 * d)` on line 7"), [Some("0"), Some("1")]);
    assert_eq!(values("`s[t]` before"), [Some("25"), None]);
    assert_eq!(values("`s[t + d]`"), [Some("29"), None]);
}

#[test]
fn the_whole_block_lines_its_warps_up_by_turn() {
    let mut case = reduce().at(8, 6);
    case.options.whole_block = true;
    let view = case.divergence();
    assert_eq!(say(&view.verdict), "1 of 2 warps runs line 8 in turn 6 with some lanes masked off.");
    assert_eq!(view.rows.iter().map(|row| row.active).collect::<Vec<_>>(), [1, 0]);
    assert_eq!(say(&view.rows[1].label), "Warp 1 skips it");
}

#[test]
fn a_branch_on_the_warp_splits_nothing() {
    let kernel = "__global__ void k(int* a) {
        if (threadIdx.x / 32 == 0)
            a[threadIdx.x] = 1;
    }";
    let mut case = Case::run(kernel, "k<<<1, 96>>>(array<int>(96))").at(3, 1);
    assert_eq!(say(&case.divergence().verdict), "This warp never diverges: all 32 lanes run every step together.");
    case.options.whole_block = true;
    assert_eq!(
        say(&case.divergence().verdict),
        "No warp diverges at line 3: 1 runs it with every lane, and 2 skip it."
    );
}

#[test]
fn a_long_loop_folds_all_but_the_turns_that_matter() {
    let kernel = "__global__ void k(int* a) {
        int sum = 0;
        for (int j = 0; j < (threadIdx.x < 8 ? 100 : 40); j++)
            sum += j;
        a[threadIdx.x] = sum;
    }";
    let view = Case::run(kernel, "k<<<1, 32>>>(array<int>(32))").at(3, 41).divergence();
    assert_eq!(say(&view.verdict), "The loop on line 3 splits the warp: 8 lanes take another turn, and 24 leave.");
    let visits = view.rows.iter().filter(|row| row.kind == RowKind::Step).filter_map(|row| row.step.as_ref());
    let turns: Vec<_> = visits.filter(|step| step.line == 4).map(|step| step.visit).collect();
    assert_eq!(turns, [1, 2, 40, 41, 42, 100]);
    let folds: Vec<_> = view.rows.iter().filter(|row| row.kind == RowKind::Fold).map(|row| say(&row.label)).collect();
    assert_eq!(folds, ["74 more steps, folded", "114 more steps, folded"]);
    assert_eq!(view.splits.len(), 1);
    assert_eq!(view.splits[0].to as usize, view.rows.len() - 1);
}

#[test]
fn the_table_tells_a_value_from_what_it_was_at_the_test() {
    let kernel = "__global__ void k(int* a) {
        int n = threadIdx.x;
        if (n > 3) {
            n *= 10;
            a[0] = n;
        }
    }";
    let table = Case::run(kernel, "k<<<1, 32>>>(array<int>(1))").at(5, 1).divergence().table;
    let column: Vec<_> =
        table.iter().map(|row| format!("{}: {}", say(&row.label), row.values[5].as_ref().unwrap())).collect();
    assert_eq!(column, ["`n` on line 3: 5", "`n`: 50", "`a[0]` after: 50"]);
}

#[test]
fn a_loop_on_one_line_tests_before_it_assigns() {
    let kernel = "__global__ void k(int* a) {
        int i = threadIdx.x;
        while (i < 40) { i += 2; i += 1; }
    }";
    let view = Case::run(kernel, "k<<<1, 32>>>(array<int>(1))").at(3, 2).divergence();
    let column: Vec<_> =
        view.table.iter().map(|row| format!("{}: {}", say(&row.label), row.values[0].as_ref().unwrap())).collect();
    assert_eq!(column, ["`i` before: 3", "`i < 40`: 1", "`i` after: 6"]);
}
