use crate::*;

/// Each formula as its operands' values and operators, then its result.
fn formulas(view: &ThreadsView) -> Vec<String> {
    let spell = |formula: &Formula| {
        let terms: Vec<_> = formula.terms.iter().map(|term| term.value.as_deref().unwrap_or(&term.code)).collect();
        format!("{} = {} = {}", formula.name.as_deref().unwrap_or("index"), terms.join(" "), formula.value)
    };
    view.formulas.iter().map(spell).collect()
}

fn count(cells: &[Activity], activity: Activity) -> usize {
    cells.iter().filter(|&&cell| cell == activity).count()
}

#[test]
fn a_thread_of_a_matrix_finds_its_element() {
    let view = scale(4).thread([3, 2, 0], 1, 9).threads();
    assert_eq!(say(&view.verdict), "768 threads cover the 638 elements of `out`, so 130 threads are idle.");
    assert_eq!(count(&view.grid.cells, Activity::Idle), 130);
    assert_eq!(say(&view.grid.brackets[0].skip), "skip **3 blocks** of **8 columns**");
    assert_eq!(say(&view.grid.brackets[1].then), "then 5 more: `row` = 21");
    assert_eq!(say(&view.block.warps[1].caption), "10 of 32 lanes at work");
    assert_eq!(formulas(&view), ["col = 3 × 8 + 1 = 25", "row = 2 × 8 + 5 = 21", "i = 21 × 29 + 25 = 634"]);
    assert_eq!(say(&view.element_title), "It writes 1268 to `out[634]`.");
    let cells = view.element.unwrap().cells;
    let own = cells.iter().position(|cell| cell.selected).unwrap();
    let values: Vec<_> = cells[own..].iter().map(|cell| cell.value.as_deref()).collect();
    assert_eq!(values, [Some("1268"), Some("1270"), Some("1272"), Some("1274"), None, None, None]);
}

#[test]
fn an_idle_thread_names_the_test_that_it_failed() {
    let view = scale(4).thread([3, 2, 0], 1, 7).threads();
    assert_eq!(formulas(&view), ["col = 3 × 8 + 7 = 31", "row = 2 × 8 + 4 = 20"]);
    assert_eq!(
        say(&view.element_title),
        "It stores nothing. Its last test, `if (col < W && row < H)` on line 4, was `false`."
    );
}

#[test]
fn the_verdict_follows_what_was_written() {
    let verdict = |mut case: Case| say(&case.threads().verdict);
    let of = |body: &str| {
        let kernel = format!("__global__ void k(int* a) {{ int i = blockIdx.x * blockDim.x + threadIdx.x; {body}; }}");
        verdict(Case::run(&kernel, "k<<<2, 16>>>(array<int>(32))"))
    };
    assert_eq!(verdict(scale(3)), "528 of 576 threads write 528 of the 638 elements of `out`, leaving 110 unwritten.");
    assert_eq!(verdict(reduce()), "Only 4 of 256 threads write the 4 elements of `out`.");
    assert_eq!(of("a[i] = i"), "32 threads cover the 32 elements of `a`, one each.");
    assert_eq!(of("int& mine = a[i]; mine = 1"), "32 threads cover the 32 elements of `a`, one each.");
    assert_eq!(
        of("if (i < 8) ((int4*)a)[i] = int4{}"),
        "8 of 32 threads write the 32 elements of `a`, 4 each on average."
    );
    assert_eq!(of("a[i] = 0; a[i] += i"), "32 threads write the 32 elements of `a`, with some written more than once.");
    assert_eq!(of("atomicAdd(&a[i % 4], 1)"), "32 threads update 4 of the 32 elements of `a` with atomics.");
    assert_eq!(of("a[i + 3] = 1"), "3 of 32 threads access memory that they may not.");
    assert_eq!(of("i++"), "32 threads run, and nothing is stored in global or shared memory.");
}

#[test]
fn a_grid_stride_loop_shows_where_its_counter_started_and_moved() {
    let kernel = "__global__ void k(float* y, int n) {
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
            y[i] = i;
    }";
    let view = Case::run(kernel, "k<<<2, 64>>>(array<float>(640), 640)").thread([1, 0, 0], 0, 3).at(3, 3).threads();
    assert_eq!(say(&view.verdict), "128 threads write the 640 elements of `y`, 5 each on average.");
    assert_eq!(formulas(&view), ["i = 1 × 64 + 3 = 67", "i = 195 + 2 × 64 = 323"]);
    assert_eq!(say(&view.element_title), "It writes 323 to `y[323]`.");
}

#[test]
fn a_large_grid_has_a_cell_per_block() {
    let kernel = "__global__ void k(char* a, int n) { int i = blockIdx.x * 1024 + threadIdx.x; if (i < n) a[i] = 1; }";
    let grid = Case::run(kernel, "k<<<12, 1024>>>(array<char>(10000), 10000)").threads().grid;
    assert!(!grid.by_thread);
    assert_eq!(grid.cells[8..], [Activity::Working, Activity::Mixed, Activity::Idle, Activity::Idle]);
}

#[test]
fn a_grid_in_three_dimensions_shows_the_selected_slice() {
    let kernel = "__global__ void k(int* a) {
        int z = blockIdx.z * blockDim.z + threadIdx.z;
        if (z < 3) a[(z * 4 + threadIdx.y) * 4 + threadIdx.x] = z;
    }";
    let run = || Case::run(kernel, "k<<<dim3(1, 1, 2), dim3(4, 4, 2)>>>(array<int>(48))");
    let view = run().thread([0, 0, 1], 0, 6).threads();
    assert_eq!(view.grid.cells, [Activity::Working; 16]);
    assert_eq!(formulas(&view), ["z = 1 × 2 + 0 = 2", "index = ( 2 × 4 + 1 ) × 4 + 2 = 38"]);
    assert_eq!(run().thread([0, 0, 1], 0, 22).threads().grid.cells, [Activity::Idle; 16]);
}

#[test]
fn a_formula_follows_a_call_into_the_function() {
    let kernel = "__device__ int id() { return blockIdx.x * blockDim.x + threadIdx.x; }
    __global__ void k(int* bins) { int i = id(); atomicAdd(&bins[i % 40], 2); }";
    let view = Case::run(kernel, "k<<<2, 32>>>(array<int>(40))").thread([1, 0, 0], 0, 3).threads();
    assert_eq!(formulas(&view), ["id() = 1 × 32 + 3 = 35", "i = 35 = 35", "index = 35 % 40 = 35"]);
    assert_eq!(say(&view.element_title), "Its atomic finds 0 in `bins[35]` and leaves 2.");
}

#[test]
fn an_element_is_spelled_as_the_source_reaches_it() {
    let title = |body: &str| {
        let kernel = format!(
            "struct S {{ int a, b; }}; __global__ void k(S* s) {{ int t = threadIdx.x; int* p = &s[t].a; {body}; }}"
        );
        say(&Case::run(&kernel, "k<<<1, 8>>>(array<S>(8))").threads().element_title)
    };
    assert_eq!(title("*p++ = 1"), "It writes 1 to `*p++`.");
    assert_eq!(title("*(p + t % 2) = 1"), "It writes 1 to `*(p + 1)`.");
    assert_eq!(title("atomicAdd(&s[t].b, 1)"), "Its atomic finds 0 in `s[5].b` and leaves 1.");
    assert_eq!(title("atomicAdd(p, 1)"), "Its atomic finds 0 in `*p` and leaves 1.");
}
