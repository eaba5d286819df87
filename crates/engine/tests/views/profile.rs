use super::*;

/// `host` may use `array<T>(n)` for zeros on the device, and `pinned<T>(n)`. It is on the last line but one.
fn run(gpu: &str, kernel: &str, host: &str) -> Case {
    let text = format!(
        "{kernel}
        template <class T> T* array(int n) {{ T* p; cudaMalloc(&p, n * sizeof(T)); cudaMemset(p, 0, n * sizeof(T)); return p; }}
        template <class T> T* pinned(int n) {{ T* p; cudaMallocHost(&p, n * sizeof(T)); memset(p, 0, n * sizeof(T)); return p; }}
        int main() {{ {host};
            cudaDeviceSynchronize(); }}"
    );
    of_document(&Document { gpu: Some(gpu.into()), ..Document::of(vec![File { name: FILE.into(), text }]) })
}

fn of_document(document: &Document) -> Case {
    let mut playground = Playground::new(document);
    while playground.advance(BUDGET) {}
    Case { playground, selection: None, options: ViewOptions::default(), known: Vec::new() }
}

impl Case {
    fn profile(&mut self) -> ProfileView {
        let Picture::Profile(view) = self.answer(Tab::Profile).scene.picture else { unreachable!() };
        *view
    }

    /// The line, and the action and evidence.
    fn advice(&mut self, kind: AdviceKind) -> Option<(u32, String)> {
        let all = self.profile().advice;
        assert!(all.is_sorted_by(|one, other| one.saving >= other.saving));
        let advice = all.into_iter().find(|advice| advice.kind == kind)?;
        Some((advice.range.unwrap().line, format!("{} {}", plain(&advice.action), plain(&advice.evidence))))
    }
}

fn plain(message: &Message) -> String {
    say(message).replace('\u{a0}', " ")
}

#[track_caller]
fn assert_advice(case: &mut Case, kind: AdviceKind, line: u32, words: &str) {
    let advice = case.advice(kind);
    assert!(advice.as_ref().is_some_and(|it| it.0 == line && it.1.contains(words)), "{advice:?}");
}

const GATHER: &str = "__global__ void gather(const float* in, float* out, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride];
}";

fn gather(gpu: &str, blocks: u32, threads: u32, stride: u32) -> Case {
    let count = blocks * threads;
    run(
        gpu,
        GATHER,
        &format!("gather<<<{blocks}, {threads}>>>(array<float>({count} * {stride}), array<float>({count}), {stride})"),
    )
}

#[test]
fn a_strided_access_is_blamed_only_where_it_costs_time() {
    let words = "`in[i * stride]` moves 32 sectors per request where 4 would do.";
    assert_advice(&mut gather("t4", 128, 256, 8), AdviceKind::Uncoalesced, 3, words);
    assert_eq!(gather("t4", 128, 256, 1).profile().advice, []);
    let tiny = gather("h100", 1, 32, 2).profile();
    assert!(tiny.advice.is_empty() && say(&tiny.no_advice.unwrap()).contains("so small"));
}

#[test]
fn bank_conflicts_are_blamed_until_the_rows_are_padded() {
    let columns = |width| {
        let kernel = format!(
            "__global__ void columns(float* out) {{
                __shared__ float tile[32][{width}];
                int x = threadIdx.x;
                for (int k = 0; k < 32; k++) tile[k][x] = k;
                __syncthreads();
                float sum = 0;
                for (int k = 0; k < 32; k++) sum += tile[x][k];
                out[blockIdx.x * 32 + x] = sum;
            }}"
        );
        run("t4", &kernel, "columns<<<160, 32>>>(array<float>(160 * 32))")
    };
    assert_advice(
        &mut columns(32),
        AdviceKind::BankConflicts,
        7,
        "`tile[x][k]` takes 32 passes per request where 1 would do",
    );
    assert_eq!(columns(33).advice(AdviceKind::BankConflicts), None);
}

#[test]
fn divergence_is_blamed_on_the_branch_that_causes_it_and_not_on_the_guard() {
    let sides = |test| {
        let kernel = format!(
            "__global__ void sides(float* a, int n) {{
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) {{
                    float x = a[i];
                    if ({test} % 2)
                        for (int k = 0; k < 100; k++) x = x * x + 1;
                    else
                        for (int k = 0; k < 100; k++) x = x * x - 2;
                    a[i] = x;
                }}
            }}"
        );
        run("gtx580", &kernel, "sides<<<32, 256>>>(array<float>(8192), 8190)")
    };
    assert_advice(
        &mut sides("i"),
        AdviceKind::Divergence,
        5,
        "`if (i % 2)` splits a warp in 100% of its tests, and 50%",
    );
    assert_eq!(sides("i / 32").advice(AdviceKind::Divergence), None);
}

#[test]
fn tiny_blocks_get_a_better_size() {
    assert_advice(&mut gather("t4", 4096, 4, 1), AdviceKind::BlockSize, 7, "A block of 4 takes up 32 lanes");
    assert_eq!(gather("t4", 64, 256, 1).advice(AdviceKind::BlockSize), None);
}

#[test]
fn more_blocks_are_advised_only_if_threads_have_work_to_give_away() {
    let kernel = "__global__ void twice(float* a, int n) {
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) a[i] *= 2;
    }";
    let twice = |blocks, n| run("h100", kernel, &format!("twice<<<{blocks}, 256>>>(array<float>({n}), {n})"));
    assert_advice(
        &mut twice(2, 32_768),
        AdviceKind::FewBlocks,
        6,
        "The grid has 2 blocks where the 132 SMs have room for 1056",
    );
    assert_eq!(twice(2, 512).advice(AdviceKind::FewBlocks), None);
    assert_eq!(twice(128, 32_768).advice(AdviceKind::FewBlocks), None);

    let kernel =
        "__global__ void sum(float* a, int n) { float s = 0; for (int i = 1; i <= n; i++) s += a[32 * i]; *a = s; }";
    let sum = |n| run("h100", kernel, &format!("sum<<<1, 1>>>(array<float>(33 * {n} + 32), {n})"));
    assert_advice(&mut sum(200), AdviceKind::FewBlocks, 4, "combine their results");
    assert_eq!(sum(9).advice(AdviceKind::FewBlocks), None);
}

fn staged(floats: u32, blocks: u32) -> Case {
    let kernel = format!(
        "__global__ void staged(float* a) {{
            __shared__ float s[{floats}];
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            s[threadIdx.x] = a[i];
            __syncthreads();
            a[i] = s[63 - threadIdx.x];
        }}"
    );
    run("t4", &kernel, &format!("staged<<<{blocks}, 64>>>(array<float>({blocks} * 64))"))
}

#[test]
fn low_occupancy_names_its_limiter_and_matters_only_if_blocks_wait() {
    let mut case = staged(12_000, 640);
    assert_advice(&mut case, AdviceKind::LowOccupancy, 2, "Cut shared memory from 46.9 KiB to");
    let occupancy = case.profile().launch.unwrap().occupancy;
    assert_eq!(say(&occupancy.caption.detail), "Shared memory lets in 2 of an SM's 32 warps.");
    assert_eq!(occupancy.limits.iter().map(|it| it.is_limiter).collect::<Vec<_>>(), [true, false, false, false]);
    assert_eq!((occupancy.by_block_size[0], occupancy.by_block_size[15]), ((32, 1.0 / 32.0), (512, 0.5)));
    let badge = case.answer(Tab::Threads).badges.into_iter().find(|badge| badge.tab == Tab::Profile).unwrap();
    assert_eq!((badge.line, say(&badge.text), badge.costly), (2, "6% occupancy".into(), true));

    for mut case in [staged(64, 640), staged(12_000, 40)] {
        assert_eq!(case.advice(AdviceKind::LowOccupancy), None);
        assert!(case.answer(Tab::Threads).badges.iter().all(|badge| badge.tab != Tab::Profile));
    }
}

#[test]
fn only_a_double_that_was_not_asked_for_is_blamed() {
    let decay = |ty, factor| {
        let kernel = format!(
            "__global__ void decay(float* a) {{
                {ty} x = a[threadIdx.x];
                for (int k = 0; k < 200; k++)
                    x = x * {factor} + 1;
                a[blockIdx.x * 256 + threadIdx.x + 256] = x;
            }}"
        );
        run("t4", &kernel, "decay<<<16, 256>>>(array<float>(17 * 256))")
    };
    assert_advice(&mut decay("float", "0.99"), AdviceKind::AccidentalDouble, 4, "Write `0.99f` in place of `0.99`.");
    assert_eq!(decay("float", "0.99f").advice(AdviceKind::AccidentalDouble), None);
    assert_eq!(decay("double", "0.99").advice(AdviceKind::AccidentalDouble), None);
}

const SPIN: &str = "__global__ void spin(float* a, int turns) {
    float x = *a;
    for (int k = 0; k < turns; k++) x = x * x + 1;
    *a = x;
}";

fn copy_and_spin(memory: &str, turns: u32) -> Case {
    let host = format!(
        "float *h = {memory}(1 << 18), *d; cudaMalloc(&d, 1 << 20); \
        cudaMemcpy(d, h, 1 << 20, cudaMemcpyDefault); spin<<<1, 1>>>(d, {turns})"
    );
    run("h100", &format!("{SPIN} float* pageable(int n) {{ return new float[n](); }}"), &host)
}

#[test]
fn copies_are_blamed_only_while_they_dominate() {
    let mut pageable = copy_and_spin("pageable", 1);
    assert!(say(&pageable.profile().caption.verdict).starts_with("Copies set the pace"));
    assert_advice(&mut pageable, AdviceKind::Copies, 8, "Copying 1 MiB takes 104 µs");
    assert_advice(&mut pageable, AdviceKind::Pageable, 8, "copied at 10.1 GB/s, and pinned memory at 45.1 GB/s");
    let row = &pageable.profile().bandwidth.rows[0];
    assert_eq!([&row.name, &row.figure].map(plain), ["Pageable copies in", "1 MiB in 104 µs is 10.1 GB/s, 16%"]);

    let mut pinned = copy_and_spin("pinned<float>", 1);
    assert!(pinned.advice(AdviceKind::Copies).is_some() && pinned.advice(AdviceKind::Pageable).is_none());
    let long = copy_and_spin("pinned<float>", 30_000).profile();
    assert!(
        say(&long.caption.verdict).starts_with("Kernels set the pace") && long.advice.is_empty(),
        "{:?}",
        long.advice
    );
}

#[test]
fn page_faults_are_blamed_until_the_pages_are_prefetched() {
    let managed = |prefetch| {
        let host = format!(
            "float* m; cudaMallocManaged(&m, 1 << 20); memset(m, 0, 1 << 20); {prefetch}; \
            gather<<<1, 32>>>(m, array<float>(32), 1 << 13)"
        );
        run("a100", GATHER, &host)
    };
    let mut faulting = managed("");
    assert_advice(&mut faulting, AdviceKind::Faults, 7, "cudaMemPrefetchAsync");
    assert_eq!(say(&faulting.profile().launch.unwrap().causes.rows[0].name), "Page faults");
    assert_eq!(managed("cudaMemPrefetchAsync(m, 1 << 20, 0)").advice(AdviceKind::Faults), None);
}

#[test]
fn the_verdict_tells_calls_from_host_code_and_long_pauses_are_folded() {
    let repeat = |times, between| {
        run(
            "h100",
            SPIN,
            &format!(
                "float* a = array<float>(1); for (int k = 0; k < {times}; k++) {{ spin<<<1, 1>>>(a, 1); {between}; }}"
            ),
        )
        .profile()
    };
    let (calls, host) = (repeat(100, ""), repeat(3, "for (volatile int i = 0; i < 200000; i = i + 1) {}"));
    assert!(say(&calls.caption.verdict).starts_with("The cost of calls") && calls.timeline.folds.is_empty());
    assert!(say(&host.caption.verdict).starts_with("The GPU often waits for the host"));
    assert_eq!(host.timeline.folds.len(), 3);
    let is_clear =
        |bar: &TimelineBar| host.timeline.folds.iter().all(|fold| bar.end <= fold.start || fold.end <= bar.start);
    assert!(host.timeline.tracks[1].bars.iter().all(is_clear));
    assert!(calls.timeline.tracks[1].bars.len() == 101 && calls.timeline.operations.len() < 20);
}

#[test]
fn waves_follow_the_selected_block() {
    let waves = |block| staged(12_000, 1_010).thread([block, 0, 0], 0, 0).profile().launch.unwrap().waves;
    let numbers = |view: &WavesView| view.waves.iter().map(|wave| wave.number as u32).collect::<Vec<_>>();
    let (first, middle, last) = (waves(0), waves(497), waves(1_009));
    assert_eq!(
        [&first.caption.verdict, &first.caption.detail].map(say),
        ["1010 blocks take 26 waves.", "40 SMs hold 1 each; wave 26 is 25% full."]
    );
    assert_eq!(say(&middle.placement), "block 497 on SM 17");
    assert_eq!(
        [&first, &middle, &last].map(numbers),
        [[1, 2, 3, 4, 5, 6, 26], [1, 11, 12, 13, 14, 15, 26], [1, 21, 22, 23, 24, 25, 26]]
    );
}

#[test]
fn the_pictures_of_a_launch_agree_with_its_bytes() {
    let launch = gather("t4", 128, 256, 8).profile().launch.unwrap();
    let flows = |link: &SpaceLink| [&link.name, &link.read, &link.written].map(plain);
    assert_eq!(flows(&launch.spaces.spaces[5]), ["Global", "128 KiB", "128 KiB"]);
    assert_eq!(flows(&launch.spaces.levels[2]), ["Device memory", "1 MiB", "128 KiB"]);
    assert!((launch.causes.rows.iter().map(|row| row.share).sum::<f64>() - 1.0).abs() < 0.02);
    assert_eq!((launch.roofline.point, launch.roofline.peak_gigaflops.round()), (None, 8_141.0));

    let CountersView { counters, lines, .. } = launch.counters;
    assert!(counters.iter().all(|counter| !say(&counter.name).contains('_')));
    let at = counters.iter().position(|it| it.metric == "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum").unwrap();
    let by_line: Vec<_> = lines.iter().map(|line| (line.line, line.values[at])).filter(|it| it.1 > 0.0).collect();
    assert_eq!((counters[at].value, by_line), (32_768.0, vec![(3, 32_768.0)]));
    // The oldest GPU has no cache for global memory.
    assert_eq!(gather("8800gtx", 1, 32, 1).profile().launch.unwrap().spaces.levels.len(), 2);
}

#[test]
fn more_warps_hide_the_latency_of_a_chain() {
    let warps = run("h100", SPIN, "spin<<<1, 1>>>(array<float>(1), 5000)").profile().launch.unwrap().warps;
    let verdicts = [&warps.crowds[warps.actual as usize], &warps.crowds[15]].map(|crowd| say(&crowd.caption.verdict));
    assert!(!warps.waits_for_memory && verdicts[0].starts_with("With 1 warp on the SM, a scheduler has work for"));
    assert_eq!(verdicts[1], "With 64 warps on the SM, a scheduler always has one to run.");
}

#[test]
fn a_lone_kernel_is_not_blamed_for_the_copies_of_its_generated_main() {
    let view = of_document(&Document::of(vec![File { name: FILE.into(), text: SCALE.into() }])).profile();
    assert!(say(&view.caption.verdict).starts_with("`scale` takes an estimated") && view.advice.is_empty());
    assert!(view.timeline.operations.iter().all(|operation| operation.range.is_none()));
}

#[test]
fn a_launch_that_a_fault_ends_has_no_estimate() {
    let view = run("h100", GATHER, "gather<<<4, 32>>>(nullptr, nullptr, 1)").profile();
    assert!(view.launch.is_none() && view.advice.is_empty());
}

#[test]
fn a_program_that_only_copies_has_a_profile_in_its_report() {
    let profile = |host| run("h100", "", host).playground.report().profile;
    let copying = profile("cudaMemcpy(array<int>(9), pinned<int>(9), 36, cudaMemcpyDefault)").unwrap();
    assert!(say(&copying.caption.verdict).starts_with("No kernel has run") && copying.launch.is_none());
    assert_eq!(profile("pinned<int>(9)"), None);
}
