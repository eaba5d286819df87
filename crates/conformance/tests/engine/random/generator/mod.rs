//! Random functions of a thread's number, which mix lanes that agree and disagree in every kind of control flow.
//! Nothing in them is undefined and every loop is bounded, so each has one right result.

mod expressions;

use expressions::{Kind, TYPES, Value, value};
use fastrand::Rng;

/// In two blocks.
pub const THREADS: u32 = 150;
const FUNCTIONS: usize = 3;

/// `alone()` fills `expected`, one thread at a time. After it, the kernel `k` must give the same in `got`.
pub fn program(seed: u64) -> String {
    let random = Rng::with_seed(seed);
    let mut generator =
        Generator { random, variables: Vec::new(), counters: Vec::new(), names: 0, function: 0, loops: 0 };
    let functions: String = (0..FUNCTIONS).map(|number| generator.function(number)).collect();
    let (prelude, last) = (include_str!("prelude.cu"), FUNCTIONS - 1);
    format!(
        "const int THREADS = {THREADS}, BLOCK = THREADS / 2;\n{prelude}{functions}
#ifdef __CUDACC__
__global__ void k() {{
  __shared__ int near[BLOCK][5];
  __shared__ unsigned passed[BLOCK];
  unsigned i = threadIdx.x, t = blockIdx.x * blockDim.x + i;
  for (int j = 0; j < 4; j++) near[i][j] = 0;
  passed[i] = f{last}(t, blockIdx.x, &cells[0], near[i], floats);
  __syncthreads();
  got[t] = digest(f0(t, passed[(i * 4 + 1) % BLOCK], &cells[0], near[i], floats), cells[0], t);
}}
#endif
void alone() {{
  fill();
  static int near[THREADS][4];
  unsigned passed[THREADS];
  for (int t = 0; t < THREADS; t++) passed[t] = f{last}(t, t / BLOCK, &cells[1], near[t], floats);
  for (int t = 0; t < THREADS; t++) {{
    unsigned u = passed[t / BLOCK * BLOCK + (t % BLOCK * 4 + 1) % BLOCK];
    expected[t] = digest(f0(t, u, &cells[1], near[t], floats), cells[1], t);
  }}
}}
"
    )
}

struct Generator {
    random: Rng,
    /// Those in scope.
    variables: Vec<Value>,
    /// The variables that are never assigned.
    counters: Vec<Value>,
    names: usize,
    function: usize,
    loops: usize,
}

impl Generator {
    fn function(&mut self, number: usize) -> String {
        self.function = number;
        self.counters = vec![value("t", Kind::Int, 8), value("u", Kind::Unsigned, 32)];
        self.variables = vec![value("x", Kind::Unsigned, 32)];
        let variables: String = (0..4).map(|_| self.declaration(0)).collect();
        let (first, second, kept) = (self.block(3), self.block(3), self.keep(0));
        format!(
            "__host__ __device__ unsigned f{number}(int t, unsigned u, Cells* own, int* near, const float* in) {{
unsigned x = 1, hash = 0;
int local[4] = {{t, -3}}, *p = local;
Record record = records[t], other = {{}};
{variables}\n{first}\n{second}
done: {kept}
return mix(hash, bits(record.d + other.d)) + record.sum() + other.sum() + *p + local[t % 4] + near[u % 4];
}}\n"
        )
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Ends the scope of the variables from `first` on, and lets each count towards the result.
    fn keep(&mut self, first: usize) -> String {
        let keep =
            |it: Value| format!("hash = mix(hash, {}({}));", if it.kind.is_real() { "bits" } else { "" }, it.text);
        self.variables.drain(first..).map(keep).collect()
    }

    fn declaration(&mut self, depth: u32) -> String {
        let (ty, kind, bits) = self.pick(&TYPES);
        let (initial, name) = (self.expression(depth).fit_for(kind), self.name('v'));
        self.variables.push(value(&name, kind, bits));
        format!("{ty} {name} = {initial};")
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.variables.len();
        let statements: String = (0..self.random.u8(1..5)).map(|_| self.statement(depth) + "\n").collect();
        format!("{{\n{statements}{}}}", self.keep(outer))
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.random.u8(..if depth == 0 { 8 } else { 15 }) {
            0 => self.declaration(2),
            1 => {
                let exits = ["x++", "goto done", "return hash + t", "other = record", "break", "continue"];
                let exit = self.pick(&exits[if self.loops > 0 { 1..6 } else { 0..4 }]);
                format!("if ({} && {}) {exit};", self.test(1), self.below(2, 0))
            }
            2 if self.function > 0 && self.loops < 2 => {
                let (callee, u) = (self.random.usize(..self.function), self.integer(1).text);
                format!(
                    "{{ unsigned result = f{callee}(t, {u}, own, near, in + {}); x += result; }}",
                    self.random.u8(..9)
                )
            }
            3 => self.effect(),
            2..=7 => self.assignment(),
            8 | 9 => format!("if {} {}", self.test(1), self.block(depth - 1)),
            10 => format!("if {} {} else {}", self.test(1), self.block(depth - 1), self.block(depth - 1)),
            11 => {
                let [a, b, c] = [(); 3].map(|()| self.block(depth - 1));
                format!("switch ({}) {{ case 0: {a} break; default: {b} case 2: case 3: {c} }}", self.below(5, 1))
            }
            _ => self.repeat(depth),
        }
    }

    fn assignment(&mut self) -> String {
        let place = self.place();
        let (operator, operand, result) = self.operation(&place, 2);
        if result.kind.is_real() && !place.kind.is_real() || self.random.u8(..3) == 0 {
            return format!("{} = {};", place.text, self.expression(3).fit_for(place.kind));
        }
        format!("{} {operator}= {operand};", place.text)
    }

    /// Pointers, references, whole structs and side effects inside expressions.
    fn effect(&mut self) -> String {
        let (index, operand, test) = (self.below(4, 0), self.integer(1).text, self.test(1));
        match self.random.u8(..9) {
            0 => format!("p = {test} ? near + {index} : &own->rows[{index}][t];"),
            1 => format!("p = {test} ? &local[{index}] : &other.c;"),
            2 => format!("exchange(*p, local[{index}]);"),
            3 => format!("record = swapped({test} ? other : records[t + {index}], {operand});"),
            4 => "exchange(own->records[t], record);".to_owned(),
            5 => format!("hash += other.add({operand}).narrow++;"),
            6 => format!("hash += {test} && x++ % 2 || --record.b % 3 ? other.a-- : (x *= 3, ++other.narrow);"),
            7 => format!("count(own, {index} + t / 32, {operand});"),
            _ => format!("x += halvings({});", self.below(64, 1)),
        }
    }

    fn repeat(&mut self, depth: u32) -> String {
        let (bound, i, label) = (self.below(4, 0), self.name('i'), self.name('l'));
        let (ty, kind) = self.pick(&[("int", Kind::Int), ("unsigned", Kind::Unsigned), ("long", Kind::Long)]);
        let form = self.random.u8(..6);
        self.counters.push(value(&i, kind, if kind == Kind::Unsigned { 32 } else { 10 }));
        self.loops += usize::from(form < 5);
        let body = self.block(if form == 4 { 0 } else { depth - 1 });
        self.loops -= usize::from(form < 5);
        self.counters.pop();
        match form {
            0 => format!("for ({ty} {i} = 0; {i} < {bound}; {i}++) {body}"),
            1 => format!("for ({ty} {i} = 3; {i} > 0; --{i}) {body}"),
            2 => format!("{{ {ty} {i} = 0; do {body} while (++{i} < {bound}); }}"),
            3 => format!("{{ {ty} {i} = {bound} * 2; while ({i} /= 2) {body} }}"),
            4 => format!("for ({ty} {i} = t; {i} < 900; {i} += THREADS) {{ x += ints[{i}]; {body} }}"),
            _ => format!(
                "{{ {ty} {i} = 0; {label}: ; unsigned kept = x + {i}; {body} if (++{i} < {bound}) goto {label}; x += kept; }}"
            ),
        }
    }
}
