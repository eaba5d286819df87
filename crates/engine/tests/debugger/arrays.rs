use warpglass_engine::debug::*;

use crate::{Page, word};

const PROGRAM: &str = "
__global__ void fill(int* a, int by) {
  __shared__ int tile[2][32];
  int i = blockIdx.x * 64 + threadIdx.x;
  tile[threadIdx.x / 32][threadIdx.x % 32] = i;
  __syncthreads();
  if (i % by == 0) a[i] = tile[1 - threadIdx.x / 32][0];
}
int main() {
  int *a, host[256];
  cudaMalloc(&a, 300 * sizeof(int));
  for (int i = 0; i < 256; i++)
    host[i] = -i;
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemsetAsync(a + 1, 0, 4);
  fill<<<4, 64>>>(a, 2);
  fill<<<4, 64>>>(a, 4);
  cudaMemcpy(host, a, 8, cudaMemcpyDeviceToHost);
  cudaFree(a);
}";

fn choose(page: &mut Page, name: &str, look: ArrayLook) -> ArrayView {
    page.question.view.array =
        Some(ArrayChoice { name: name.into(), look: Some(look), row_length: None, member: None });
    page.moment(None).array.unwrap()
}

/// Where the writer's step is, or else the sentence.
fn writer(page: &mut Page, name: &str, cell: u32) -> String {
    choose(page, name, ArrayLook::Table);
    page.question.cell = Some(cell.into());
    let DebugAnswer::Writer(Writer { text, spot }) = page.ask(Wish::Writer) else { panic!("no answer for {name}") };
    spot.filter(|_| text.code != "debug-writer-queued").map_or(word(&text), |spot| page.place(&spot))
}

#[test]
fn a_step_lights_what_it_reads_and_writes() {
    let page = &mut Page::new(PROGRAM);
    let moment = page.in_kernel(1, [1, 0, 4], "a[i] =", 2);
    let names: Vec<_> =
        moment.arrays.iter().map(|it| (&*it.name, word(&it.space), it.is_read, it.is_written)).collect();
    let expected = [("a", "global", false, true), ("tile", "shared", true, false), ("host", "host", false, false)];
    assert_eq!(names, expected.map(|(name, space, read, written)| (name, space.to_owned(), read, written)));
    assert_eq!(word(&moment.detail), "Thread 4 of block 1 read `tile[1][0]` and wrote `a[68]`.");
    let array = moment.array.unwrap();
    assert_eq!((&*array.name, array.writes.len(), array.writes[1]), ("a", 8, (68.0, 1.0)));
    let ArrayView { row_length: 32, content: ArrayContent::Table(table), .. } = choose(page, "tile", ArrayLook::Table)
    else {
        panic!("no table of two rows")
    };
    assert_eq!(table.rows[1][3].as_deref(), Some("99"));
}

#[test]
fn an_element_leads_to_whoever_wrote_it_last() {
    let page = &mut Page::new(PROGRAM);
    let store = "if (i % by == 0) a[i] = tile[1 - threadIdx.x / 32][0]; (2)";
    page.in_kernel(1, [1, 0, 4], "a[i] =", 2);
    assert_eq!(writer(page, "a", 68), format!("launch 1, 1/0/4: {store}"));
    assert_eq!(writer(page, "a", 40), format!("launch 1, 0/1/8: {store}"));
    assert_eq!(writer(page, "a", 100), format!("launch 0, 1/1/4: {store}"));
    assert_eq!(writer(page, "a", 7), "host 0: cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice); (1)");
    assert!(writer(page, "a", 1).ends_with("line 15 queued: `cudaMemsetAsync(a + 1, 0, 4)`"));
    assert_eq!(writer(page, "host", 9), "host 0: host[i] = -i; (10)");
    assert!(writer(page, "tile", 35).starts_with("launch 1, 1/1/3: tile["));
    page.on_host(2, "cudaMemcpy(host", 1);
    assert!(writer(page, "host", 1).starts_with("host 2: cudaMemcpy(host"));
    assert_eq!(writer(page, "a", 254), format!("launch 0, 3/1/30: {store}"));
}

#[test]
fn blocks_that_run_side_by_side_are_told_apart_as_writers() {
    let page = &mut Page::new(
        "__device__ int turn;
        __global__ void pass() {
          for (int round = 0; round < 3; round++) {
            while (atomicAdd(&turn, 0) % 2 != blockIdx.x) {}
            int mine = round;
            atomicExch(&turn, 2 * round + blockIdx.x + 1);
            baton = round;
          }
        }
        int main() { pass<<<2, 1>>>(); cudaDeviceSynchronize(); }"
            .replace("int turn;", "int turn, baton;")
            .as_str(),
    );
    page.in_kernel(0, [0, 0, 0], "int mine", 3);
    assert_eq!(writer(page, "baton", 0), "launch 0, 1/0/0: baton = round; (2)");
}

#[test]
fn an_image_has_a_frame_for_each_launch_that_changes_it() {
    let page = &mut Page::new(
        "__global__ void paint(uchar4* image, int width, int red) {
          image[threadIdx.x] = make_uchar4(red, threadIdx.x, 0, 9);
        }
        __global__ void rest() {}
        int main() {
          uchar4 *front, *back;
          cudaMalloc(&front, 96); cudaMalloc(&back, 96);
          for (int i = 1; i <= 3; i++) { paint<<<1, 24>>>(i % 2 ? front : back, 6, 10 * i); rest<<<1, 1>>>(); }
          cudaDeviceSynchronize();
        }",
    );
    page.in_kernel(0, [0, 0, 0], "image[", 1);
    let ArrayView { row_length: 6, content: ArrayContent::Map(map), .. } = choose(page, "image", ArrayLook::Rgba)
    else {
        panic!("no image of six pixels a row")
    };
    assert_eq!(map.pixels[4..8], [10, 1, 0, 9]);
    choose(page, "image", ArrayLook::Rgb);
    let (mut frames, mut next) = (Vec::new(), 0);
    while let DebugAnswer::Frame(frame) = page.ask(Wish::Frame(next)) {
        let ArrayContent::Map(map) = frame.array.content else { panic!("no image") };
        frames.push((frame.launch, map.pixels[8..12].to_vec()));
        next = frame.launch + 1;
    }
    assert_eq!(frames, [(0, vec![10, 2, 0, 255]), (2, vec![20, 2, 0, 255]), (4, vec![30, 2, 0, 255])]);
}

#[test]
fn what_was_never_written_stands_out() {
    let page = &mut Page::new(
        "__global__ void half(float* out) {
          __shared__ int s[8];
          int t = threadIdx.x, later, own[2];
          own[1] = t;
          if (t < 4) s[t] = later = t;
          out[t] = 1.0f / t;
        }
        int main() {
          float *out, unset;
          cudaMalloc(&out, 40);
          half<<<1, 8>>>(out);
          cudaFree(out);
        }",
    );
    let moment = page.in_kernel(0, [0, 0, 4], "out[t]", 1);
    assert_eq!([crate::values(&moment, "own"), page.watch("later")], ["{?, 0} {?, 1} {?, 2} {?, 3}", "?"]);
    let ArrayView { content: ArrayContent::Table(table), summary, .. } = choose(page, "s", ArrayLook::Table) else {
        panic!("no table")
    };
    assert_eq!(word(&summary), "8 × `int` in shared memory, 4 never written");
    assert_eq!(table.rows[0][3..5], [Some("3".into()), None]);
    assert_eq!(writer(page, "s", 4), "Nothing has written `s[4]` up to this step.");
    let ArrayContent::Map(map) = choose(page, "out", ArrayLook::Heat).content else { panic!("no map") };
    assert_eq!((map.flaws, map.pixels[1], &*map.high), (vec![2, 0, 0, 0, 0, 0, 0, 0, 1, 1], 255, "1"));
    assert_eq!(crate::values(&page.on_host(0, "cudaMalloc", 1), "unset"), "?");
}

#[test]
fn a_large_map_that_is_redone_in_pieces_equals_one_drawn_anew() {
    let program = "__global__ void spot(float* a) {
          a[threadIdx.x * 1500] = 1;
          a[threadIdx.x * 1500 + 7] = 0.5f;
          a[40000] = 8;
        }
        int main() {
          float* a;
          cudaMalloc(&a, 200000);
          cudaMemset(a, 0, 150000);
          spot<<<1, 32>>>(a);
          cudaFree(a);
        }";
    let map = |page: &mut Page, line| {
        page.in_kernel(0, [0, 0, 0], line, 1);
        let ArrayContent::Map(map) = choose(page, "a", ArrayLook::Heat).content else { panic!("no map") };
        map
    };
    let page = &mut Page::new(program);
    page.on_host(0, "cudaMalloc", 1);
    choose(page, "a", ArrayLook::Heat);
    for line in ["] = 1", "0.5f", "= 8", "0.5f"] {
        assert!(map(page, line) == map(&mut Page::new(program), line), "{line}");
    }
    let known = map(page, "0.5f");
    assert_eq!([known.pixels[1500], known.pixels[1507], known.flaws[37_499], known.flaws[37_501]], [255, 128, 0, 1]);
    page.question.known_maps = vec![known.digest];
    assert!(map(page, "0.5f").pixels.is_empty() && !map(page, "= 8").pixels.is_empty());
}

#[test]
fn a_table_stays_where_it_was_while_steps_do_not_touch_its_array() {
    let mut page = Page::new("int a[1000];\nint main() {\na[700] = 1;\nint b = 2;\nreturn a[3] * b;\n}");
    let centre = |moment: Moment| match moment.array.unwrap().content {
        ArrayContent::Table(table) => (table.centre, table.first_row),
        ArrayContent::Map(_) => panic!("not a table"),
    };
    assert_eq!(centre(page.on_host(0, "a[700]", 1)), (700.0, 32.0));
    (page.question.shown_array, page.question.shown_centre) = (Some("a".into()), Some(700.0));
    assert_eq!(centre(page.forward(Stride::Line)), (700.0, 32.0));
    assert_eq!(centre(page.forward(Stride::Line)), (3.0, 0.0));
}
