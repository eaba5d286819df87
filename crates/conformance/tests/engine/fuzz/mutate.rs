//! Damages a program. Most changes are gentle, so that it often still compiles and gets to run.

use fastrand::Rng;

/// Any word of one of these may stand for another.
const FAMILIES: [&str; 7] = [
    "+ - * / % & | ^ < > << >> == != <= >= && || ,",
    "= += -= *= /= %= <<= |=",
    "int unsigned char short long float double bool void auto size_t half float4 dim3",
    "threadIdx blockIdx blockDim gridDim",
    "x y z",
    "const static extern volatile constexpr inline virtual __shared__ __device__ __host__ __global__ __constant__",
    "if while switch return break continue struct union class enum",
];

const NUMBERS: &str = "0 0 1 2 3 -1 31 32 33 64 255 1024 1025 65536 0x7fffffff 0x80000000 4294967295u (1ll<<40) \
    0x7fffffffffffffff ~0ull 0.5 1e38f 1e308 (0.0/0.0) nullptr";

const SCRAPS: &str = "( ) [ ] { } < > <<< >>> ; , : :: ... . -> ? * & && ~ ! ++ = # ## \\ \" ' /* // R\"( {} () [] [0] \
    [&] this new delete sizeof decltype typename template operator using namespace friend typedef goto case default \
    else do for try throw alignas(64) __syncthreads(); __VA_ARGS__ __VA_OPT__ _Pragma __LINE__ __CUDA_ARCH__ defined \
    \0 \r \u{feff} \u{a0} “ ’ （ ； – × 线 😀 &lt; ```";

const DIRECTIVES: [&str; 12] = [
    "#define",
    "#define F(x, ...)",
    "#undef",
    "#if",
    "#ifdef",
    "#elif",
    "#else",
    "#endif",
    "#include",
    "#line",
    "#pragma unroll",
    "#pragma pack",
];

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Words, runs of an operator's signs, and single characters.
fn pieces(text: &str) -> Vec<String> {
    let is_sign = |letter: char| "+-<>=!&|".contains(letter);
    let letters: Vec<_> = text.chars().collect();
    letters.chunk_by(|&a, &b| is_word(a) && is_word(b) || is_sign(a) && is_sign(b)).map(String::from_iter).collect()
}

pub fn pick<'a, T>(random: &mut Rng, choices: &'a [T]) -> &'a T {
    // The same on 32 and 64 bits.
    &choices[random.u32(..choices.len() as u32) as usize]
}

fn word_of(random: &mut Rng, list: &str) -> String {
    (*pick(random, &list.split(' ').collect::<Vec<_>>())).to_owned()
}

/// `donor` is another program, from which lines may be taken.
pub fn damaged(random: &mut Rng, text: &str, donor: &str) -> String {
    let code = text.lines().map(|line| line.split("//").next().unwrap_or_default());
    let mut lines: Vec<String> = code.filter(|line| !line.trim().is_empty()).map(String::from).collect();
    lines.push(String::new());
    let is_rough = random.u8(..4) == 0;
    for _ in 0..random.u8(1..if is_rough { 8 } else { 4 }) {
        let at = random.u32(..lines.len() as u32) as usize;
        let other = pick(random, &lines).clone();
        lines[at] = match random.u8(..if is_rough { 16 } else { 10 }) {
            0 if lines[at].ends_with(';') => String::new(),
            1 if other.ends_with(';') => format!("{}\n{other}", lines[at]),
            0..10 => with_a_like_word(random, &lines[at], &lines[at.saturating_sub(5)..=at].join(" ")),
            10 => format!("{}\n{}", lines[at], pick(random, &donor.lines().collect::<Vec<_>>())),
            11 => format!("{} {}", pick(random, &DIRECTIVES), lines[at]),
            _ => with_a_scrap(random, &lines[at]),
        };
    }
    lines.join("\n")
}

/// A number becomes an extreme one, an operator or a keyword its kin, and a name one from `nearby`.
fn with_a_like_word(random: &mut Rng, line: &str, nearby: &str) -> String {
    let family = |piece: &str| {
        let is_number = piece.starts_with(|first: char| first.is_ascii_digit());
        is_number.then_some(NUMBERS).or(FAMILIES.into_iter().find(|family| family.split(' ').any(|it| it == piece)))
    };
    let is_name = |piece: &String| piece.starts_with(is_word) && family(piece).is_none();
    let (mut line, names) = (pieces(line), pieces(nearby).into_iter().filter(is_name).collect::<Vec<_>>());
    let changes_name = random.u8(..3) == 0;
    let fits = |piece: &String| if changes_name { is_name(piece) } else { family(piece).is_some() };
    let places: Vec<_> = (0..line.len()).filter(|&at| fits(&line[at])).collect();
    if !places.is_empty() {
        let at = *pick(random, &places);
        line[at] = match family(&line[at]) {
            Some(family) => word_of(random, family),
            None if random.u8(..4) == 0 => word_of(random, NUMBERS),
            None => pick(random, &names).clone(),
        };
    }
    line.concat()
}

fn with_a_scrap(random: &mut Rng, line: &str) -> String {
    let mut line = pieces(line);
    let start = random.u32(..=line.len() as u32) as usize;
    let end = (start + random.u32(..3) as usize).min(line.len());
    line.splice(start..end, (random.u8(..4) > 0).then(|| word_of(random, SCRAPS) + " "));
    line.concat()
}
