use warpglass_engine::debug::Stride;

use warpglass_engine::debug::{DebugAnswer, SightedValues, Wish};

use crate::{Page, common, values};

const PROGRAM: &str = "
#include <string>
#include <vector>
#define WIDTH 8
#define AT(r, c) ((r) * WIDTH + (c))
const int OFFSET = 100;
__constant__ float weights[2] = {0.5f, 0.25f};
struct Point {
  float x, y;
  __device__ float sum() const {
    return x + y;
  }
};
__device__ void stretch(Point& p, Point by) {
  p.x *= by.x;
}
template <int K> __global__ void work(const int* in, Point* points) {
  int i = threadIdx.x + K - K;
  Point p = {(float)i, weights[1]};
  int pair[2] = {i, i + OFFSET};
  const int* own = in + i;
  if (i % 2 == 1) {
    int odd = *own;
    { int i = -1; odd += i; }
    stretch(p, {2, 3});
  }
  auto add = [&](int more) {
    return pair[1] + more;
  };
  points[i] = {p.sum(), (float)add(1)};
}
int main() {
  std::vector<int> numbers(32);
  std::string name = \"warp\";
  for (int k = 0; k < 32; k++) numbers[k] = 10 * k;
  int* in;
  Point* points;
  cudaMalloc(&in, 128);
  cudaMalloc(&points, 32 * sizeof(Point));
  cudaMemcpy(in, numbers.data(), 128, cudaMemcpyHostToDevice);
  work<7><<<1, 32>>>(in, points);
  cudaDeviceSynchronize();
}";

#[test]
fn every_variable_in_scope_has_a_value_in_each_lane_that_came_by_it() {
    let page = &mut Page::new(PROGRAM);
    page.question.opened = ["p", "pair", "own"].map(String::from).into();
    let moment = page.in_kernel(0, [0, 0, 1], "int odd", 1);
    let shown =
        ["i", "p", "p.x", "p.y", "pair[1]", "own", "own[1]", "odd", "K", "weights"].map(|it| values(&moment, it));
    let expected = [
        "0 1 2 3",
        "{0, 0.25} {1, 0.25} {2, 0.25} {3, 0.25}",
        "0 1 2 3",
        "0.25",
        "100 101 102 103",
        "&in[0] &in[1] &in[2] &in[3]",
        "10 20 30 40",
        "- 10 - 30",
        "7",
        "{0.5, 0.25}",
    ];
    assert_eq!(shown, expected);
    let changed = moment.variables.iter().filter(|row| row.is_changed).map(|row| &row.path);
    assert_eq!(changed.collect::<Vec<_>>(), ["odd"]);
    assert_eq!(values(&page.forward(Stride::Line), "i"), "- -1 - -1");
    assert_eq!(values(&page.forward(Stride::Line), "i"), "0 1 2 3");
    let inside = page.forward(Stride::Line);
    assert_eq!([values(&inside, "p.x"), values(&inside, "by")], ["- 2 - 6", "- {2, 3} - {2, 3}"]);
    let later = page.in_kernel(0, [0, 0, 3], "points[i] =", 1);
    assert!(later.variables.iter().all(|row| row.name != "odd"));
    page.in_kernel(0, [0, 0, 3], "return x + y", 1);
    assert_eq!([page.watch("x"), page.watch("this->y")], ["6", "0.25"]);
    page.in_kernel(0, [0, 0, 3], "return pair", 1);
    assert_eq!(page.watch("pair[1] + more"), "104");
}

#[test]
fn watches_are_c_expressions() {
    let page = &mut Page::new(PROGRAM);
    page.in_kernel(0, [0, 0, 5], "int odd", 1);
    for (text, value) in [
        ("blockIdx.x * blockDim.x + threadIdx.x", "5"),
        ("in[AT(1, i)] / 4", "32"),
        ("in[AT(1, i)] / 4.0f", "32.5"),
        ("-1 < threadIdx.x", "false"),
        ("i > 3 ? p.y : OFFSET", "0.25"),
        ("(own + 2) - in", "7"),
        ("*(own - 1) % 7 << 1", "10"),
        ("((unsigned char*)in)[4 * 26]", "4"),
        ("&pair[1]", "&pair[1]"),
        ("sizeof(Point) + sizeof pair", "16"),
        ("min(i, 3) + abs(-2)", "5"),
        ("i < 0 && in[1000]", "false"),
        ("in[32]", "This is outside its array."),
        ("1 / (i - 5)", "This divides by zero."),
        ("i = 3", "An expression here may not change a variable. To compare, write `==`."),
        ("numbers", "There is no `numbers` at this step."),
        ("p.z", "`Point` has no member `z`."),
        ("i +", "This is not a C expression. Try one like `a[i] + 1`."),
    ] {
        assert_eq!(page.watch(text), value, "{text}");
    }
    assert_eq!(page.watch(&"(".repeat(900)), "This is not a C expression. Try one like `a[i] + 1`.");
}

#[test]
fn the_host_has_variables_too() {
    let page = &mut Page::new(PROGRAM);
    let moment = page.on_host(0, "for (int k", 4);
    assert_eq!(["k", "numbers", "name"].map(|it| values(&moment, it)), ["3", "{0, 10, 20, 30, …}", "\"warp\""]);
    assert_eq!([page.watch("numbers[4]"), page.watch("numbers.size()")], ["0", "32"]);
    page.on_host(1, "cudaDeviceSynchronize", 1);
    assert_eq!(page.watch("points[3]"), "{6.25, 104}");
}

#[test]
fn stepping_the_host_leaves_its_clock_alone() {
    let page = &mut Page::new(
        "#include <chrono>
        #include <cstdio>
        __global__ void idle() {}
        int work(int n) { int s = 0; for (int i = 0; i < n; i++) s += i % 3 ? i : 1; return s; }
        int main() {
          for (int i = 0; i < 3; i++) { idle<<<1, 1>>>(); work(9000); }
          cudaDeviceSynchronize();
          work(5000);
          long now = std::chrono::steady_clock::now().time_since_epoch().count();
          printf(\"%ld\", now);
        }",
    );
    let printed = common::output(&page.playground.report());
    page.moment(None);
    page.question.view.breakpoints = vec![warpglass_engine::debug::Breakpoint {
        file: "test.cu".into(),
        line: page.line("printf"),
        condition: String::new(),
    }];
    assert_eq!(values(&page.forward(Stride::Breakpoint), "now"), printed);
}

#[test]
fn a_races_accesses_tell_what_the_element_held_before_and_after() {
    let seen = |body: &str| {
        let mut page = Page::new(&format!(
            "struct P {{ int x, y; }};
            __device__ int out[64];
            __global__ void k() {{
                __shared__ int s[64]; __shared__ P p[64]; int t = threadIdx.x;
                {body}
            }}
            int main() {{ k<<<1, 64>>>(); cudaDeviceSynchronize(); }}"
        ));
        let picture = page.playground.report().problems.remove(0).picture;
        let Some(warpglass_engine::ProblemPicture::Race(race)) = picture else { panic!("no race in {body}") };
        let sightings = race.accesses.map(|access| access.sighting.unwrap()).into();
        let DebugAnswer::Values(values) = page.ask(Wish::Values(sightings)) else { panic!() };
        let spelled = |it: SightedValues| [it.before, it.after].map(|value| value.unwrap_or("?".into())).join(" > ");
        values.into_iter().map(|values| values.map_or("-".into(), spelled)).collect::<Vec<_>>()
    };
    // Thread 31 reads `s[32]` before thread 32 writes it.
    assert_eq!(seen("s[t] = t + 100;\nout[t] = s[63 - t];"), ["? > 132", "? > ?"]);
    assert_eq!(seen("s[t] = -t; __syncthreads();\ns[t] = t + 100;\nout[t] = s[63 - t];"), ["-32 > 132", "-32 > -32"]);
    assert_eq!(seen("p[t].y = t + 1;\nout[t] = p[63 - t].y;"), ["-", "-"]);
}
