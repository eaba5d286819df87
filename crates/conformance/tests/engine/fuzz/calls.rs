//! Programs that call the library with whatever arguments come to hand.

use fastrand::Rng;

use super::mutate::pick;

const HEADERS: [&str; 7] = [
    include_str!("../../../../compiler/include/cuda_runtime_api.h"),
    include_str!("../../../../compiler/include/texture_types.h"),
    include_str!("../../../../compiler/include/stdio.h"),
    include_str!("../../../../compiler/include/stdlib.h"),
    include_str!("../../../../compiler/include/string.h"),
    include_str!("../../../../compiler/include/time.h"),
    include_str!("../../../../compiler/include/unistd.h"),
];

const START: &str = r#"#include <stdio.h>
#include <unistd.h>
typedef unsigned long long Word;
template <class T> T as(Word a, Word b, Word c) { Word words[32] = {a, b, c, b, c, a, b}; return *(T*)words; }
__global__ void kernel(int* p) { p[threadIdx.x] = 1; }
void callback(void*) {}
__managed__ char *host, *device, *managed, *freed;
__managed__ Word slots[64];
__managed__ cudaStream_t stream;
__managed__ cudaEvent_t event;
__managed__ cudaGraph_t graph;
__managed__ cudaArray_t array;
void prepare() {
  host = (char*)calloc(4096, 1), freed = (char*)malloc(64), free(freed);
  cudaMalloc(&device, 4096), cudaMemset(device, 1, 4096), cudaMallocManaged(&managed, 4096), memset(managed, '7', 4095);
  cudaStreamCreate(&stream), cudaEventCreate(&event), cudaGraphCreate(&graph, 0);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMallocArray(&array, &format, 16, 16);
}
"#;

const NUMBERS: [&str; 18] = [
    "0",
    "0",
    "1",
    "1",
    "2",
    "3",
    "4",
    "16",
    "32",
    "64",
    "4096",
    "4097",
    "-1",
    "0x7fffffff",
    "0x80000000",
    "1ull << 32",
    "1ull << 63",
    "~0ull >> 1",
];

const POINTERS: [&str; 16] = [
    "0",
    "host",
    "host",
    "host + 4095",
    "device",
    "device",
    "device + 1",
    "managed",
    "freed",
    "slots",
    "slots",
    "slots",
    "&stream",
    "\"%*s %-+ #9.*lf %c %llx %\"",
    "\"-0x1p99999 %99999999999d\"",
    "\"%s%[^a]%5c%g%n\"",
];

/// A function's name and its parameters, each with its own name.
pub type Prototype = (&'static str, Vec<&'static str>);

/// The declarations that are plain enough to read without a parser.
pub fn prototypes() -> Vec<Prototype> {
    let prototype = |line: &'static str| {
        let (head, parameters) = line.trim_start_matches("__WG_BOTH ").strip_suffix(");")?.split_once('(')?;
        let is_plain = !line.starts_with([' ', '/', '#']) && !line.contains(['<', '{']) && !parameters.contains('(');
        let parameters = parameters.split(", ").filter(|it| !it.is_empty()).filter_map(|it| it.split(" = ").next());
        is_plain.then_some((head.rsplit([' ', '*']).next()?, parameters.collect()))
    };
    HEADERS.iter().flat_map(|header| header.lines()).filter_map(prototype).collect()
}

pub fn program(random: &mut Rng, prototypes: &[Prototype]) -> String {
    let mut calls = String::new();
    for _ in 0..random.u8(1..5) {
        let (name, parameters) = pick(random, prototypes);
        let arguments: Vec<_> = parameters.iter().map(|parameter| argument(random, parameter)).collect();
        calls += &format!("{name}({});\n", arguments.join(", "));
    }
    let capture = if random.u8(..5) == 0 { "cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);" } else { "" };
    let launch = "kernel<<<2, 32, 0, stream>>>((int*)device);";
    format!("{START}int main() {{ prepare(); {capture} {launch}\n{calls}{launch} cudaDeviceSynchronize(); }}")
}

fn argument(random: &mut Rng, parameter: &str) -> String {
    if parameter == "..." {
        return [(); 3]
            .map(|()| if random.bool() { *pick(random, &NUMBERS) } else { *pick(random, &POINTERS) })
            .join(", ");
    }
    let ty = parameter.rsplit_once(' ').map_or(parameter, |(ty, _)| ty);
    let own = [
        ("Stream_t", "stream"),
        ("Event_t", "event"),
        ("Graph_t", "graph"),
        ("Array_t", "array"),
        ("Fn_t", "callback"),
    ]
    .into_iter()
    .find(|(ending, _)| ty.ends_with(ending));
    let first = match own {
        Some((_, variable)) if random.u8(..4) > 0 => variable,
        _ if parameter.ends_with("kernel") => "kernel",
        _ if ty.contains('*') => pick::<&str>(random, &POINTERS),
        _ => pick::<&str>(random, &NUMBERS),
    };
    format!("as<{ty}>((Word)({first}), {}, {})", pick(random, &NUMBERS), pick(random, &NUMBERS))
}
