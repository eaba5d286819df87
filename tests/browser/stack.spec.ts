// The engine recurses, and a worker's stack is small. Each limit must be reached before the stack or the memory ends.
import { readFileSync } from "node:fs";
import type { Reply, Request } from "../../web/src/engine/protocol.ts";
import { expect, openTab, paste, start, test } from "./playground.ts";

function writtenOut(pattern: string, size: number) {
  const repeated = (_, part: string) =>
    Array.from({ length: size }, (_, at) => part.replaceAll("@", `${at}`).replaceAll("$", `${at + 1}`)).join("");
  return pattern
    .trimEnd()
    .replaceAll("§", `${size}`)
    .replace(/«(.*?)»/g, repeated);
}

/** Runs programs one after another in a new worker, and asks for every picture and a step. */
async function outcomes([script, texts]: readonly [string, string[]]) {
  const worker = new Worker(script, { type: "module" });
  const found: string[] = [];
  let text = "";
  const ask = (request: Request, isAnswer: (reply: Reply) => boolean) =>
    new Promise<Reply>((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if (data.type === "died") reject(new Error(`the worker died of ${request.type}: ${text.slice(0, 200)}`));
        else if (isAnswer(data)) resolve(data);
      };
      worker.postMessage(request);
    });
  for (text of texts) {
    const ran = await ask(
      { type: "run", run: 0, document: { files: [{ name: "test.cu", text }] } },
      (reply) => reply.type === "report" && reply.report.state.kind !== "running",
    );
    if (ran.type !== "report") continue;
    found.push(ran.report.problems.find(({ kind }) => kind === "limit")?.message.code ?? ran.report.state.kind);
    const spots = [{ kind: "host", at: { launches: 0 } }] as unknown[];
    for (const tab of ["threads", "memory", "divergence", "profile"]) {
      const reply = await ask(
        { type: "inspect", purpose: "scene", ticket: 0, question: { launch: 0, tab, options: {} } } as Request,
        (reply) => reply.type === "inspection" && reply.inspection.kind !== "working",
      );
      if (reply.type === "inspection" && reply.inspection.kind === "ready") {
        spots[1] = { kind: "thread", at: { launch: 0, selection: reply.inspection.detail.scene.selection } };
      }
    }
    for (const spot of spots) {
      const wish = { kind: "moment", of: { kind: "forward", to: "line" } };
      await ask(
        {
          type: "debug",
          errand: "moment",
          ticket: 0,
          question: { spot, view: {}, frame: 0, opened: [], wish },
        } as Request,
        (reply) => reply.type === "debug" && reply.answer.kind !== "working",
      );
    }
  }
  worker.terminate();
  return found;
}

test("a worker runs a program just under each limit, and refuses one just over it", async ({ page }) => {
  test.slow();
  await start(page);
  const cases = readFileSync("../tests/limits.txt", "utf8").split("\n== ").slice(1);
  const programs = cases.flatMap((each) => {
    const [head, ...lines] = each.split("\n");
    const [code, under, over, heavy] = head.split(" ");
    const sized = (size: string, outcome: string) => ({
      text: writtenOut(lines.join("\n"), Number(size)),
      outcome,
      each,
    });
    return heavy ? [] : [sized(under, "finished"), sized(over, code)];
  });
  const found = await page.evaluate(outcomes, [page.workers()[0].url(), programs.map(({ text }) => text)] as const);
  for (const [at, { outcome, each }] of programs.entries()) expect.soft(found[at], each).toBe(outcome);
});

test("the page puts a limit into words", async ({ page }) => {
  await start(page);
  await openTab(page, "Problems");
  await paste(page, "template <int N> struct S : S<N + 1> {};\nS<0> s;\nint main() {}");
  await expect(page.getByText("Templates and expressions nest more than").first()).toBeVisible();
});
