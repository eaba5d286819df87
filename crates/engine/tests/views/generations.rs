//! The Memory picture and the badges on GPUs other than the default.

use crate::*;

/// One warp of the GPU runs a statement, with `t` its lane, after `setup` on the host.
fn after(setup: &str, gpu: &str, statement: &str) -> Case {
    let text = format!(
        "__constant__ float c[64]; __global__ void k(float* a, float v) {{ int t = threadIdx.x; __shared__ float s[2048];
            {statement};
        }}
        int main() {{
            float* a;
            cudaMalloc(&a, 1 << 16);
            cudaMemset(a, 0, 1 << 16);
            cudaDeviceProp p;
            cudaGetDeviceProperties(&p, 0);
            {setup};
            k<<<1, p.warpSize>>>(a, 1);
            cudaFree(a);
        }}"
    );
    let document = Document { gpu: Some(gpu.into()), ..Document::of(vec![File { name: FILE.into(), text }]) };
    let mut case = Case {
        playground: Playground::new(&document),
        selection: None,
        options: ViewOptions::default(),
        known: Vec::new(),
    };
    while case.playground.advance(BUDGET) {}
    case.at(2, 1)
}

fn on(gpu: &str, statement: &str) -> Case {
    after("", gpu, statement)
}

fn badge(mut case: Case) -> String {
    say(&case.answer(Tab::Memory).badges.iter().find(|badge| badge.line == 2).unwrap().text)
}

#[test]
fn a_global_verdict_counts_transactions_and_names_the_generations_cause() {
    for (gpu, statement, moved, least, cause) in [
        ("8800gtx", "v = a[t + 1]", "1024 bytes in 32", 128, "it starts 4 bytes into a 64-byte segment"),
        ("8800gtx", "v = a[t ^ 1]", "1024 bytes in 32", 128, "its lanes do not read one element each, in order"),
        ("8800gtx", "v = a[0]", "1024 bytes in 32", 128, "the 8800 GTX cannot share one element among lanes"),
        (
            "8800gtx",
            "v = ((char*)a)[t]",
            "1024 bytes in 32",
            128,
            "the 8800 GTX coalesces only elements of 4, 8 or 16 bytes",
        ),
        ("gtx280", "v = a[t + 1]", "224 bytes in 3", 128, "it starts 4 bytes into a 64-byte segment"),
        ("gtx280", "v = a[2 * t]", "256 bytes in 2", 128, "its lanes read 8 bytes apart"),
        ("gtx580", "v = a[t + 1]", "256 bytes in 2", 128, "it starts 4 bytes into a 128-byte segment"),
    ] {
        let verdict = format!("The load moves {moved} transactions where {least} bytes would do, because {cause}.");
        assert_eq!(say(&on(gpu, statement).memory().verdict).replace("1,024", "1024"), verdict);
    }
    assert_eq!(
        say(&on("gtx280", "v = a[t ^ 1]").memory().verdict),
        "The load is coalesced: 32 lanes take 2 transactions and 128 bytes, the least possible here."
    );
}

#[test]
fn transactions_are_drawn_at_their_size_under_their_half_warps() {
    let request = on("gtx280", "v = a[t + 1]").memory().global.remove(0);
    let columns: Vec<_> = request.sectors.iter().map(|it| (it.bytes, it.brace, it.used.clone())).collect();
    assert_eq!(columns, [(128, 0, vec![[4, 64]]), (64, 1, vec![[4, 60]]), (32, 1, vec![[0, 4]])]);
    assert_eq!(request.heading.groups.iter().map(say).collect::<Vec<_>>(), ["half-warp 0", "half-warp 1"]);
    assert_eq!(say(&request.summary), "**3 transactions**, 224 bytes, 57.1% used");
    let badges = ["gtx280", "gtx580", "gtx680"].map(|gpu| badge(on(gpu, "v = a[t + 1]")));
    assert_eq!(badges, ["224 B/request", "2 lines/request", "5 sectors/request"]);
}

#[test]
fn sixteen_banks_serve_half_a_warp_and_one_word_at_a_time() {
    let plain = on("8800gtx", "s[t] = v").memory().shared.remove(0);
    assert_eq!((plain.bank_count, plain.passes, plain.heading.costly), (16, 2, false));
    assert_eq!(plain.targets[21], Some(BankTarget { bank: 5, pass: 1 }));
    let doubles = on("gtx280", "((double*)s)[t] = v").memory();
    assert!(say(&doubles.verdict).starts_with("The store takes 8 passes where 4 would do, because each word"));
    assert_eq!((doubles.shared[0].words.len(), doubles.shared[0].words.last().unwrap().pass), (64, 7));
    assert!(say(&doubles.advice.unwrap()).contains("an array of its own"));
    assert!(say(&on("gtx280", "((char*)s)[t] = 1").memory().verdict).contains("different bytes of one word"));
}

#[test]
fn keplers_banks_follow_the_programs_setting() {
    assert_eq!(
        [badge(on("gtx680", "s[2 * t] = v")), badge(on("t4", "s[2 * t] = v"))],
        ["no conflict", "2-way conflict"]
    );
    // The same shape costs more in every other place.
    assert_eq!(badge(on("gtx680", "for (int k = 0; k < 128; k += 32) s[2 * t + k] = v")), "1.5-way conflict");
    let wide = "cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte)";
    let request = after(wide, "gtx680", "((double*)s)[t] = v").memory().shared.remove(0);
    assert_eq!((request.passes, request.targets[21]), (1, Some(BankTarget { bank: 21, pass: 0 })));
}

#[test]
fn constant_memory_is_drawn_pass_by_pass() {
    let view = on("h100", "v = c[t % 3]").memory();
    let passes: Vec<_> = view.constant[0].passes.iter().map(|it| (&*it.element, it.lanes, it.extra)).collect();
    assert_eq!(passes, [("c[0]", 11, false), ("c[1]", 11, true), ("c[2]", 10, true)]);
    assert!(say(&view.verdict).starts_with("The load takes 3 passes where 1 would do"));
    let halves = on("gtx280", "v = c[t / 16]").memory();
    assert_eq!(say(&halves.verdict), "The load is a broadcast: 32 lanes are served in 2 passes.");
}

#[test]
fn a_wide_warp_is_drawn_whole_and_its_rules_are_called_unconfirmed() {
    let mut case = on("mi210", "if (t % 2) a[t] = v");
    assert_eq!(case.divergence().lanes.len(), 64);
    let view = case.memory();
    assert_eq!(view.global[0].targets.iter().flatten().count(), 32);
    assert!(say(&view.notes[0]).contains("not confirmed"));
    assert!(on("gtx580", "v = a[t]").memory().notes.is_empty());
}
