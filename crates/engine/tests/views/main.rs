//! The pictures' numbers and sentences, from CUDA source.

mod divergence;
mod generations;
mod memory;
mod profile;
mod threads;
mod trace;

use messages::Catalogue;
use warpglass_engine::model::*;
use warpglass_engine::{Answer, Document, File, Inspection, Message, Playground, Question};

const FILE: &str = "test.cu";
const BUDGET: i64 = 1_000_000;

fn say(message: &Message) -> String {
    thread_local!(static CATALOGUE: Catalogue = Catalogue::english());
    CATALOGUE.with(|catalogue| catalogue.word(message))
}

/// A run of one kernel, and what is selected in it.
struct Case {
    playground: Playground,
    selection: Option<Selection>,
    options: ViewOptions,
    known: Vec<String>,
}

impl Case {
    /// `launch` may call `array<T>(n)`, which gives `n` zeros in managed memory.
    fn started(kernel: &str, launch: &str) -> Self {
        let text = format!(
            "{kernel}
            template <class T> T* array(int n) {{ T* p; cudaMallocManaged(&p, n * sizeof(T)); cudaMemset(p, 0, n * sizeof(T)); return p; }}
            int main() {{ {launch}; cudaDeviceSynchronize(); }}"
        );
        let playground = Playground::new(&Document::of(vec![File { name: FILE.into(), text }]));
        Self { playground, selection: None, options: ViewOptions::default(), known: Vec::new() }
    }

    fn run(kernel: &str, launch: &str) -> Self {
        let mut case = Self::started(kernel, launch);
        while case.playground.advance(BUDGET) {}
        case
    }

    fn thread(mut self, block: [u32; 3], warp: u32, lane: u32) -> Self {
        self.selection = Some(Selection { block, warp, lane, ..Selection::default() });
        self
    }

    fn at(mut self, line: u32, visit: u32) -> Self {
        self.selection.get_or_insert_default().step = Some(StepAddress { file: FILE.into(), line, visit });
        self
    }

    fn answer(&mut self, tab: Tab) -> Answer {
        let question = Question {
            launch: 0,
            selection: self.selection.clone(),
            tab,
            options: self.options.clone(),
            known: self.known.clone(),
        };
        loop {
            match self.playground.inspect(&question, BUDGET) {
                Inspection::Ready(answer) => return *answer,
                Inspection::Working(_) => {}
                Inspection::NoLaunch => panic!("no launch: {:?}", self.playground.report().problems),
            }
        }
    }

    fn threads(&mut self) -> ThreadsView {
        let Picture::Threads(view) = self.answer(Tab::Threads).scene.picture else { unreachable!() };
        *view
    }

    fn memory(&mut self) -> MemoryView {
        let Picture::Memory(view) = self.answer(Tab::Memory).scene.picture else { unreachable!() };
        *view
    }

    fn divergence(&mut self) -> DivergenceView {
        let Picture::Divergence(view) = self.answer(Tab::Divergence).scene.picture else { unreachable!() };
        *view
    }
}

const SCALE: &str = "__global__ void scale(const float* in, float* out, int W, int H) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < W && row < H) {
        int i = row * W + col;
        out[i] = in[i] + 2 * i;
    }
}";

fn scale(grid_x: u32) -> Case {
    Case::run(SCALE, &format!("scale<<<dim3({grid_x}, 3), dim3(8, 8)>>>(array<float>(638), array<float>(638), 29, 22)"))
}

const REDUCE: &str = "__global__ void reduce(int* out) {
    __shared__ int s[64];
    int t = threadIdx.x;
    s[t] = t;
    __syncthreads();
    for (int d = 1; d < 64; d *= 2) {
        if (t % (2 * d) == 0)
            s[t] += s[t + d];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = s[0];
}";

fn reduce() -> Case {
    Case::run(REDUCE, "reduce<<<4, 64>>>(array<int>(4))")
}
