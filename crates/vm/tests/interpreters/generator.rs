//! Random functions of a thread's number that mix agreeing and disagreeing lanes in every kind of control flow.
//! All arithmetic is unsigned and every loop is bounded, so each has one right result.

use fastrand::Rng;

pub const THREADS: u32 = 150;
const FUNCTIONS: usize = 3;

pub struct Generator {
    rng: Rng,
    /// Those in scope. Loop counters and `t` are read but never assigned.
    variables: Vec<String>,
    names: usize,
    function: usize,
    loops: usize,
}

impl Generator {
    pub fn program(seed: u64) -> String {
        let mut generator = Self { rng: Rng::with_seed(seed), variables: Vec::new(), names: 0, function: 0, loops: 0 };
        let functions: String = (0..FUNCTIONS).map(|number| generator.function(number)).collect();
        let last = FUNCTIONS - 1;
        format!(
            "__managed__ unsigned table[256], cells[2][{THREADS}][4], got[{THREADS}], expected[{THREADS}];
            struct Pair {{ unsigned a; unsigned char b; unsigned long long c; }};
            {functions}
            __global__ void k() {{
                unsigned t = blockIdx.x * blockDim.x + threadIdx.x;
                got[t] = f{last}(t, blockIdx.x, cells[0][t]);
            }}
            int main() {{
                for (unsigned i = 0; i < 256; i++) table[i] = i * 2654435761u;
                for (unsigned t = 0; t < {THREADS}; t++) expected[t] = f{last}(t, t / {}, cells[1][t]);
            }}",
            THREADS / 2
        )
    }

    fn function(&mut self, number: usize) -> String {
        self.function = number;
        self.variables = ["t", "u", "x", "wide", "narrow", "pair.a", "pair.b"].map(String::from).to_vec();
        let (body, result) = (self.block(3), self.expr(2));
        format!(
            "__host__ __device__ unsigned f{number}(unsigned t, unsigned u, unsigned* own) {{
                unsigned x = 1, local[4] = {{t, u}}; unsigned long long wide = u; unsigned char narrow = 200;
                Pair pair = {{t, 2, 3}}, other = {{}};
                {body} {body_again}
            done:
                return {result} + u + x + narrow + local[t % 4] + own[u % 4] + other.a + other.b + (wide >> 20) + wide;
            }}\n",
            body_again = self.block(3)
        )
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn expr(&mut self, depth: u32) -> String {
        if depth == 0 {
            let variable = self.pick(&self.variables.clone());
            return if self.rng.u8(..4) == 0 {
                format!("{}u", self.rng.u32(..9))
            } else {
                format!("(unsigned){variable}")
            };
        }
        let (a, b) = (self.expr(depth - 1), self.expr(depth - 1));
        match self.rng.u8(..10) {
            0 => format!("({} ? {a} : {b})", self.test(depth - 1)),
            1 => format!("table[{a} % 256]"),
            2 => format!("{}[{a} % 4]", self.pick(&["local", "own"])),
            3 => format!("({a} {} ({b} % 31 + 1))", self.pick(&["/", "%", "<<", ">>"])),
            4 => format!("(unsigned){}", self.test(depth - 1)),
            5 => format!("min({a}, {b})"),
            6 => a,
            _ => format!("({a} {} {b})", self.pick(&["+", "-", "*", "^", "&", "|"])),
        }
    }

    fn test(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 2 } else { 4 }) {
            0 => format!("({} % 3 {} 1)", self.expr(depth), self.pick(&["==", "!=", "<", ">="])),
            1 => format!("({} < {})", self.expr(depth), self.expr(0)),
            2 => format!("(!{})", self.test(depth - 1)),
            _ => format!("({} {} {})", self.test(depth - 1), self.pick(&["&&", "||"]), self.test(depth - 1)),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let outer = self.variables.len();
        let statements: String = (0..self.rng.u8(1..5)).map(|_| self.statement(depth) + "\n").collect();
        self.variables.truncate(outer);
        format!("{{\n{statements}}}")
    }

    fn target(&mut self) -> String {
        let assignable: Vec<_> = self.variables.iter().filter(|name| !name.starts_with(['t', 'i'])).cloned().collect();
        match self.rng.u8(..5) {
            0 => format!("{}[{} % 4]", self.pick(&["local", "own"]), self.expr(0)),
            _ => self.pick(&assignable),
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 6 } else { 12 }) {
            0 => {
                let (value, name) = (self.expr(2), self.name('v'));
                self.variables.push(name.clone());
                format!("unsigned {name} = {value};")
            }
            1 => {
                let exits =
                    ["x++", "goto done", "return x + t", "other = pair", "break", "continue", "break", "continue"];
                let exit = self.pick(&exits[..if self.loops > 0 { 8 } else { 4 }]);
                format!("if ({} && {}) {exit};", self.test(1), self.test(0))
            }
            2 if self.function > 0 && self.loops < 2 => {
                format!("x += f{}({}, {}, own);", self.rng.usize(..self.function), self.expr(0), self.expr(1))
            }
            2..=5 => format!("{} {} {};", self.target(), self.pick(&["=", "+=", "^=", "*="]), self.expr(2)),
            6 => format!("if {} {}", self.test(1), self.block(depth - 1)),
            7 => format!("if {} {} else {}", self.test(1), self.block(depth - 1), self.block(depth - 1)),
            8 => {
                let [a, b, c] = [(); 3].map(|()| self.block(depth - 1));
                format!("switch ({} % 5) {{ case 0: {a} break; default: {b} case 2: case 3: {c} }}", self.expr(1))
            }
            _ => self.repeat(depth),
        }
    }

    fn repeat(&mut self, depth: u32) -> String {
        let (bound, i, label) = (self.expr(0), self.name('i'), self.name('l'));
        let kind = self.rng.u8(..4);
        self.variables.push(i.clone());
        self.loops += usize::from(kind < 3);
        let body = self.block(depth - 1);
        self.loops -= usize::from(kind < 3);
        self.variables.pop();
        match kind {
            0 | 1 => format!("for (unsigned {i} = 0; {i} < {bound} % 4; {i}++) {body}"),
            2 => format!("{{ unsigned {i} = 0; do {body} while (++{i} < {bound} % 4); }}"),
            _ => format!(
                "{{ unsigned {i} = 0; {label}: ; unsigned kept = x + {i}; {body} if (++{i} < {bound} % 4) goto {label}; x += kept; }}"
            ),
        }
    }
}
