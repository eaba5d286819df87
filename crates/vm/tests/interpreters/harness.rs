use std::rc::Rc;

use base::{FileId, SourceMap};
use gpus::Gpu;
use warpglass_vm::*;

struct NoFiles;

impl compiler::UserFiles for NoFiles {
    fn find(&mut self, _: &mut SourceMap, _: compiler::Include<'_>) -> Option<FileId> {
        None
    }
}

struct NoServices;

impl DeviceServices for NoServices {
    fn call(&mut self, _: &ExternalCall, _: &mut DeviceThread<'_>) -> Result<u64, KernelFault> {
        Err(KernelFault::Stop)
    }

    fn launch(&mut self, _: KernelCall, _: &mut DeviceThread<'_>) -> Result<(), KernelFault> {
        Err(KernelFault::Stop)
    }
}

/// Asks for one level of detail, and keeps the lanes that stored.
pub struct Watcher(pub Detail, pub Vec<u64>);

impl Observer for Watcher {
    fn detail(&mut self, _: u64) -> Detail {
        self.0
    }

    fn event(&mut self, _: WarpId, event: Event<'_>) {
        if let Event::Finished { stored_global, .. } = event {
            self.1.push(stored_global);
        }
    }
}

/// A program whose kernel `k` takes no arguments and works on `__managed__` arrays.
pub struct Bench {
    pub program: Rc<Program>,
    pub memory: Memory,
    pub problems: ProblemLog,
}

impl Bench {
    pub fn new(source: &str) -> Self {
        let mut sources = SourceMap::default();
        let root = sources.add("test.cu", source.to_owned(), false);
        let request = compiler::Request { roots: &[root], defines: &[], cuda_arch: 900 };
        let compiled = compiler::compile(&mut sources, request, &mut NoFiles);
        let module = compiled.module.unwrap_or_else(|| panic!("{:?}\n{source}", compiled.problems));
        let memory = Memory::new(&module, 1 << 30).unwrap();
        Self { program: Program::new(Rc::new(module), Rc::new(sources)), memory, problems: ProblemLog::default() }
    }

    /// The race check has no more room than that either.
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory: Memory::new(&self.program.module, bytes).unwrap(), ..self }
    }

    pub fn run_host(&mut self) {
        let mut host = HostThread::new(&self.program, self.program.module.entry.unwrap(), &[0, 0]);
        let mut budget = i64::MAX;
        let stop = host.run(&mut self.memory, &mut self.problems, &mut budget);
        assert!(matches!(stop, HostStop::Returned(0)), "{stop:?} {:?}", self.problems);
    }

    pub fn launch(&mut self, gpu: Gpu, size: (u32, u32), slice: i64, watcher: &mut Watcher) -> (GridStop, Grid) {
        self.run_grid(self.grid("k", gpu, size, 0, Mode::Profile), slice, watcher)
    }

    /// The kinds of problem that one launch has.
    pub fn check(&mut self, kernel: &str, size: (u32, u32), seed: u64) -> Vec<base::ProblemKind> {
        let grid = self.grid(kernel, Gpu::default(), size, seed, Mode::Check);
        self.run_grid(grid, i64::MAX, &mut Watcher(Detail::Totals, Vec::new()));
        std::mem::take(&mut self.problems).all().iter().map(|problem| problem.kind).collect()
    }

    fn grid(&self, name: &str, gpu: Gpu, (blocks, threads): (u32, u32), seed: u64, mode: Mode) -> Grid {
        let (kernel, function) = self.program.module.functions.iter().find(|(_, it)| it.name == name).unwrap();
        let call = KernelCall { kernel, arguments: Vec::new(), unwritten: Vec::new(), span: function.span };
        let shape = LaunchShape { grid: [blocks, 1, 1], block: [threads, 1, 1], dynamic_shared_bytes: 0 };
        Grid::new(&self.program, gpu, call, shape, seed, mode)
    }

    fn run_grid(&mut self, mut grid: Grid, slice: i64, watcher: &mut Watcher) -> (GridStop, Grid) {
        let (memory, problems) = (&mut self.memory, &mut self.problems);
        let world = &mut Surroundings { memory, problems, services: &mut NoServices, observer: Some(watcher) };
        let mut stops = (0..10_000_000).map(|_| grid.run(world, &mut slice.clone()));
        (stops.find(|&stop| stop != GridStop::OutOfBudget).expect("the kernel ends"), grid)
    }

    pub fn words(&self, array: &str) -> Vec<u32> {
        let module = &self.program.module;
        let (id, global) = module.globals.iter().find(|(_, global)| global.name == array).unwrap();
        let mut words = vec![0; module.types.size(global.ty) as usize / 4];
        self.memory.read(address_of_global(module, id), bytemuck::cast_slice_mut(&mut words), None).unwrap();
        words
    }
}
