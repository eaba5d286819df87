// The compiler recurses, and a browser's stack is small. Each limit on depth must be reached before the stack ends.
import { expect, openTab, paste, start, test } from "./playground.ts";

test("input nested past a limit is refused in words", async ({ page }) => {
  await start(page);
  await openTab(page, "Problems");
  for (const [text, sentence] of [
    [
      "template <int N> struct S { static constexpr long v = N + S<N + 1>::v; };\nint main() { return S<0>::v; }",
      "Templates and expressions nest more than",
    ],
    [
      "constexpr int f(int n) { return 1 + f(n + 1); }\nstatic_assert(f(0));",
      "Computing this constant takes more than",
    ],
    [`int f(int);\nint main() { return ${"f(".repeat(400)}0${")".repeat(400)}; }`, "This code is nested more than"],
  ]) {
    await paste(page, text);
    await expect(page.getByText(sentence).first()).toBeVisible();
  }
});
