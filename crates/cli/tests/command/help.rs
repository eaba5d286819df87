use crate::{EXERCISE, Folder, solution};

const SUM: &str = r#"#include "sum.h"
__device__ int total;
__global__ void sum() { atomicAdd(&total, 1); }
int main() { sum<<<1, N>>>(); return cudaDeviceSynchronize(); }"#;

#[test]
fn every_subcommand_has_examples_that_work() {
    let folder = Folder::with(&[
        ("sum.cu", SUM.into()),
        ("sum.h", "#ifndef N\n#define N 32\n#endif".into()),
        ("exercise.json", EXERCISE.into()),
        ("submissions/li.cu", solution()),
    ]);
    let help = folder.warpglass("--help").stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let subcommands: Vec<_> = listed.filter(|name| *name != "help").collect();
    assert!(subcommands.contains(&"run"), "{help}");
    for name in subcommands {
        let own = folder.warpglass(&format!("{name} --help")).stdout;
        assert!(!own.contains("cli-") && !own.contains('\u{1b}'), "{own}");
        let examples: Vec<_> = own.lines().filter_map(|line| line.strip_prefix("  warpglass ")).collect();
        assert!(help.contains(examples.first().expect("an example")), "{help}");
        for example in examples {
            let done = folder.warpglass(example);
            assert!(example.starts_with(name) && done.code == 0 && done.stderr.is_empty(), "{example}: {done:?}");
        }
    }
}
