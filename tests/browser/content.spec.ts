// Holds everything in web/content to its runs, in the worker that the page uses.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./playground.ts";

let [edited, loadContent, lessons, challenges, examples] = [];

// A --quick build runs programs many times slower.
test.describe.configure({ timeout: 900_000 });

test.beforeAll(async () => {
  ({ edited, loadContent } = await import("../../web/content.mjs"));
  const content = loadContent();
  ({ lessons, challenges } = content);
  examples = content.gallery.flatMap((shelf) => shelf.examples);
});

const CONTENT = path.join(__dirname, "../../web/content");

async function engine(page: Page) {
  await page.route("**/main.js", (route) => route.abort());
  await page.goto("./");
  const worker = await page.evaluateHandle(() => {
    const script = document.querySelector<HTMLScriptElement>("script[type=module]");
    return new Worker(new URL("course-worker.js", script.src), { type: "module" });
  });
  const ask = async (request) => {
    const reply = await worker.evaluate(
      (worker, request) =>
        new Promise<{ value }>((resolve) => {
          worker.onmessage = ({ data }) => data.type === "loaded" || resolve(data);
          worker.postMessage(request);
        }),
      JSON.stringify(request),
    );
    return reply.value;
  };
  /** Each goal with the run's value for it. */
  const measure = async (document, goals) => {
    const checks = await ask({ measure: { document, goals } });
    return goals.map((goal, at) => ({ ...goal, value: checks[at].value, isMet: checks[at].isMet }));
  };
  return { ask, measure };
}

const missed = (checks) => checks.filter((check) => !check.isMet);

test("each lesson's figures are those of its runs, and its change is what meets its goals", async ({ page }) => {
  const { measure } = await engine(page);
  expect(lessons.filter((lesson) => lesson.parts[0].document)).toHaveLength(22);
  for (const { id, parts } of lessons.filter((lesson) => lesson.parts[0].document)) {
    expect(parts[0].answer, `${id} opens on a question`).toBeDefined();
    expect(
      parts.some((part) => part.change),
      `${id} has a change`,
    ).toBe(true);
    for (const [at, { document, holds, change }] of parts.entries()) {
      const name = `${id}, part ${at + 1}`;
      const { goals = [], ratios = [] } = change ?? {};
      const before = await measure(document, [...holds, ...goals, ...ratios]);
      expect.soft(missed(before.splice(0, holds.length)), name).toEqual([]);
      if (!change) continue;
      expect.soft(missed(before.splice(0, goals.length)), `${name} needs its change`).not.toEqual([]);
      const after = await measure(change.document, [...ratios, ...goals, ...change.holds]);
      const quotients = after.splice(0, ratios.length).map(({ value, ...ratio }, at) => {
        const quotient = value / before[at].value;
        return {
          ...ratio,
          quotient,
          isMet: quotient >= (ratio.atLeast ?? 0) && quotient <= (ratio.atMost ?? Infinity),
        };
      });
      expect.soft(missed([...after, ...quotients]), `${name}, changed`).toEqual([]);
    }
  }
});

test("the occupancy lesson gives each GPU's own threads per SM", async ({ page }) => {
  const { measure } = await engine(page);
  const text = `#include <stdio.h>
    int main() { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); printf("holds %d", p.maxThreadsPerMultiProcessor); }`;
  const { words } = lessons.find(({ id }) => id === "occupancy").parts[0];
  const claims = [...words.en.text.matchAll(/(\d,\d+)(?: threads)? on an? (.+?) or an? ([\w ]+)/g)];
  expect(claims).toHaveLength(3);
  for (const [, threads, ...names] of claims) {
    for (const gpu of names.map((name) => name.replace(" ", "").toLowerCase())) {
      const [{ value }] = await measure({ files: [{ name: "a.cu", text }], gpu }, [
        { measure: "printed", of: "holds" },
      ]);
      expect(value.toLocaleString("en"), gpu).toBe(threads);
    }
  }
});

for (const first of [1, 8]) {
  test(`challenges ${first} to ${first + 6} accept their solutions, and no starter or mistake`, async ({ page }) => {
    const { ask, measure } = await engine(page);
    expect(challenges).toHaveLength(14);
    for (const { id, exercise, mistakes, starterHolds } of challenges.slice(first - 1, first + 6)) {
      const judge = async (files, grade, what) => {
        const verdict = await ask({ judge: { exercise, files } });
        const figures = verdict.checks.map((check) => check.value);
        expect.soft(verdict.grade, `${id}, ${what}: ${JSON.stringify([verdict.reason, figures])}`).toMatch(grade);
      };
      await judge(exercise.solution, "passed", "the solution");
      await judge(exercise.starter, /goal-missed|wrong-result|problem/, "the starter");
      for (const { what, grade, edits } of mistakes) {
        await judge(
          exercise.solution.map(({ name, text }) => ({ name, text: edited(text, edits) })),
          grade,
          what,
        );
      }
      if (starterHolds.length === 0) continue;
      expect
        .soft(missed(await measure({ files: [...exercise.starter, ...exercise.fixed] }, starterHolds)), id)
        .toEqual([]);
    }
  });
}

test("every example has a picture, and a problem only if it is there to show one", async ({ page }) => {
  const { ask, measure } = await engine(page);
  const files = ["examples", "bugs"].flatMap((folder) => fs.readdirSync(path.join(CONTENT, folder)));
  expect(examples.map(({ id }) => `${id}.cu`).sort()).toEqual(files.sort());
  for (const { id, document, picture, bug } of examples) {
    const goal = bug ? { measure: "problems", of: bug, atLeast: 1 } : { measure: "problems", atMost: 0 };
    expect.soft(missed(await measure(document, [goal])), id).toEqual([]);
    const sketch = await ask({ sketch: { document, subject: picture } });
    expect.soft(new Set(sketch?.cells.values).size, `${id}'s picture`).toBeGreaterThan(1);
  }
});

test("both languages quote the same numbers and the same code", () => {
  const quoted = (words) => {
    const found = JSON.stringify(words)
      .replaceAll("```", "`")
      .match(/`[^`]+`|\d+(?:[.,]\d+)*(?!D)/g);
    return [...new Set(found)].sort();
  };
  for (const { id, words } of [
    ...lessons.flatMap(({ id, parts }) => parts.map(({ words }) => ({ id, words }))),
    ...challenges,
  ]) {
    expect.soft(quoted(words.zh), id).toEqual(quoted(words.en));
  }
});

test("a missing translation fails the build", () => {
  const damages: [string, (text: string, english: string) => string | undefined, RegExp][] = [
    ["lessons/06-divergence/zh.md", () => undefined, /06-divergence: zh: ENOENT/],
    ["lessons/06-divergence/zh.md", (_, english) => english, /is not translated/],
    [
      "lessons/06-divergence/zh.md",
      (text) => text.replace("- 只执行多数通道选择的分支\n", ""),
      /options.2 is not in both/,
    ],
    ["lessons/06-divergence/zh.md", (text) => text.replace(/### Result\n\n.*/, ""), /result is empty/],
    ["challenges/01-add/zh.md", (text) => text.replace(/- .*\n$/, ""), /hints.2 is not in both/],
    ["gallery.json", (text) => text.replace('"title": "扫描", ', ""), /scan: zh.title is not in both/],
  ];
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), "warpglass-content-"));
  fs.cpSync(CONTENT, copy, { recursive: true });
  for (const [name, damage, complaint] of damages) {
    const [text, english] = [name, name.replace("zh.md", "en.md")].map((name) =>
      fs.readFileSync(path.join(CONTENT, name), "utf8"),
    );
    const [file, damaged] = [path.join(copy, name), damage(text, english)];
    if (damaged) fs.writeFileSync(file, damaged);
    else fs.rmSync(file);
    expect(() => loadContent(copy)).toThrow(complaint);
    fs.writeFileSync(file, text);
  }
  fs.rmSync(copy, { recursive: true });
});
