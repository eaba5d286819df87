use gpus::{H100, MI210};
use warpglass_vm::{Detail, GridStop};

use crate::generator::{self, THREADS};
use crate::harness::{Bench, Watcher};

const SEEDS: u64 = 12;

#[test]
fn a_warp_computes_what_its_threads_would_alone_however_it_is_watched_and_paused() {
    for seed in 0..SEEDS {
        let source = generator::program(seed) + "int main() { alone(); }";
        let mut bench = Bench::new(&source);
        bench.run_host();
        let (start, expected) = (bench.memory.clone(), bench.words("expected"));
        let ways = [(H100, Detail::Totals, i64::MAX), (H100, Detail::Steps, 7), (MI210, Detail::Totals, 101)];
        let [plain, traced, _] = ways.map(|(gpu, detail, slice)| {
            bench.memory = start.clone();
            let (stop, grid) = bench.launch(gpu, (2, THREADS / 2), slice, &mut Watcher(detail, Vec::new()));
            let way = format!("seed {seed}, {} lanes, {detail:?}:\n{source}", gpu.warp_width);
            assert_eq!((stop, bench.problems.all()), (GridStop::Finished, &[][..]), "{way}");
            assert_eq!(bench.words("got"), expected, "{way}");
            (grid.profile(), grid.work())
        });
        assert!(plain == traced, "tracing changed the counts of seed {seed}:\n{source}");
    }
}
