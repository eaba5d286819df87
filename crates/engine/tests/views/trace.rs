use crate::*;

fn lines(scene: &Scene) -> Vec<u32> {
    scene.trace.steps.iter().map(|step| step.address.line).collect()
}

#[test]
fn the_editor_shows_the_selected_thread_up_to_the_current_step() {
    let scene = scale(4).thread([3, 2, 0], 1, 9).at(5, 1).answer(Tab::Threads).scene;
    assert_eq!((lines(&scene), scene.trace.current), (vec![2, 3, 4, 5, 6], Some(3)));
    let values: Vec<_> = scene.editor.values.iter().map(|value| &*value.text).collect();
    assert_eq!(values, ["col = 25", "row = 21", "true", "i = 634"]);
}

#[test]
fn a_selection_that_no_longer_exists_moves_to_the_nearest() {
    let selection = reduce().thread([9, 9, 9], 9, 99).at(8, 99).answer(Tab::Threads).scene.selection;
    assert_eq!((selection.block, selection.warp, selection.lane), ([3, 0, 0], 1, 31));
    assert_eq!(selection.step.map(|step| (step.line, step.visit)), Some((8, 5)));
}

#[test]
fn badges_are_amber_by_their_rules() {
    let badges = reduce().answer(Tab::Threads).badges;
    let shown: Vec<_> = badges.iter().map(|badge| (badge.line, say(&badge.text), badge.costly, badge.tab)).collect();
    let expected = [
        (4, "no conflict".into(), false, Tab::Memory),
        (8, "18% lanes".into(), true, Tab::Divergence),
        (12, "3% lanes".into(), true, Tab::Divergence),
    ];
    assert_eq!(shown, expected);
}

#[test]
fn the_rest_of_a_line_after_a_call_is_a_step_of_that_line() {
    let kernel = "__device__ int factorial(int n) {
        if (n < 2)
            return 1;
        return n * factorial(n - 1);
    }
    __global__ void k(int* a) {
        a[threadIdx.x] = factorial(3);
    }";
    let mut case = Case::run(kernel, "k<<<1, 32>>>(array<int>(32))");
    assert_eq!(lines(&case.answer(Tab::Threads).scene), [7, 2, 4, 2, 4, 2, 3, 4, 4, 7]);
    assert_eq!(say(&case.threads().element_title), "It writes 6 to `a[5]`.");
}

#[test]
fn a_long_warp_is_cut_but_keeps_its_last_store() {
    let kernel = "__global__ void k(int* a) {
        int sum = 0;
        for (int j = 0; j < 5000; j++)
            sum += 2;
        a[threadIdx.x] = sum;
    }";
    let mut case = Case::run(kernel, "k<<<1, 32>>>(array<int>(32))");
    let scene = case.answer(Tab::Threads).scene;
    assert!(say(scene.trace.cut.as_ref().unwrap()).starts_with("This warp runs too long to record in full."));
    assert!(scene.trace.steps.len() <= warpglass_engine::limits::TRACED_STATEMENTS);
    assert_eq!(say(&case.threads().element_title), "It writes 10000 to `a[5]`.");
}

#[test]
fn no_value_is_shown_for_a_bad_store_or_for_a_macro_s_own_variable() {
    let kernel = "#define SWAP(a, b) { int t = a; a = b; b = t; }
    __global__ void k(int* a) {
        int x = 1, y = 2;
        SWAP(x, y);
        a[threadIdx.x] = x;
    }";
    let scene = Case::run(kernel, "k<<<1, 32>>>(array<int>(4))").thread([0; 3], 0, 5).answer(Tab::Threads).scene;
    let values: Vec<_> = scene.editor.values.iter().map(|value| &*value.text).collect();
    assert_eq!(values, ["x = 1, y = 2", "y = 1"]);
}

#[test]
fn steps_and_cells_that_the_page_has_are_left_out_until_they_differ() {
    let parts = |case: &mut Case| {
        let Scene { trace, picture: Picture::Threads(view), .. } = case.answer(Tab::Threads).scene else { panic!() };
        (vec![trace.digest, view.grid.digest], [trace.steps.len(), view.grid.cells.len()], trace.current)
    };
    let mut case = scale(4).thread([0, 0, 0], 0, 0).at(2, 1);
    let (known, lengths, _) = parts(&mut case);
    assert_eq!(lengths, [5, 768]);
    case.known = known.clone();
    let mut case = case.at(4, 1);
    assert_eq!(parts(&mut case), (known.clone(), [0, 0], Some(2)));
    // This block has warps that skip the `if`, and the other program has more blocks.
    let mut case = Case { known, ..scale(5).thread([4, 0, 0], 0, 0) };
    assert_eq!(parts(&mut case).1, [3, 960]);
}
