// The esbuild plugin for `catalogue:LANGUAGE/PART`, joined Fluent files of crates/messages.
import fs from "node:fs";
import path from "node:path";
import { parse, Visitor } from "@fluent/syntax";

const messages = path.join(import.meta.dirname, "../crates/messages");

/** What the opening screen says, and what any part of the page may say before the rest has come. */
const OPENING = ["classroom", "course", "gpus", "maps", "page", "profile-badge", "stepping", "views"];

/** English files that a part of the page imports for itself. A translation has them in its rest. */
const PART_OF = {
  "debugger.ftl": "debugger",
  "my-gpu.ftl": "webgpu",
  "profile.ftl": "profile",
  "webgpu.ftl": "webgpu",
  "wgsl.ftl": "webgpu",
};

const read = (language, name) => fs.readFileSync(path.join(messages, language, name), "utf8");

/** What a translation must keep: the values that a sentence shows, and the cases that it tells apart by name. */
class Needs extends Visitor {
  shown = new Set();
  cases = new Set();

  visitVariableReference(node) {
    this.shown.add(`$${node.id.name}`);
  }

  visitSelectExpression({ selector, variants }) {
    const named = variants.filter(({ key, default: isDefault }) => !isDefault && key.name && key.name !== "one");
    for (const { key } of named) this.cases.add(`[${key.name}] of $${selector.id.name}`);
    for (const variant of variants) this.visit(variant.value);
  }
}

/** By each sentence's code. */
function needsOf(text) {
  const entries = parse(text, { withSpans: false }).body;
  const sentences = entries.flatMap((entry) => {
    if (entry.type === "Junk") throw new Error(`This is not valid Fluent: ${entry.content}`);
    if (entry.type !== "Message") return [];
    const parts = entry.attributes.map((part) => [`${entry.id.name}.${part.id.name}`, part.value]);
    return [[entry.id.name, entry.value], ...parts];
  });
  return new Map(
    sentences.map(([code, pattern]) => {
      const needs = new Needs();
      needs.visit(pattern);
      return [code, needs];
    }),
  );
}

/** Says how a translation differs from the English. */
function faultsOf(english, translation) {
  const [wanted, given] = [needsOf(english), needsOf(translation)];
  const faults = [...given.keys()].filter((code) => !wanted.has(code)).map((code) => `${code} is not in English`);
  for (const [code, { shown, cases }] of wanted) {
    const ours = given.get(code);
    const lacks = [...shown, ...cases].filter((need) => !ours?.shown.has(need) && !ours?.cases.has(need));
    const invents = [...(ours?.shown ?? [])].filter((value) => !shown.has(value) && !english.includes(`${value} ->`));
    if (!ours) faults.push(`${code} is missing`);
    else if (lacks.length > 0) faults.push(`${code} lacks ${lacks.join(", ")}`);
    else if (invents.length > 0) faults.push(`${code} has no ${invents.join(", ")}`);
  }
  return faults;
}

function partOf(language, name) {
  if (name === "tooling.ftl") return "command line";
  if (OPENING.includes(path.basename(name, ".ftl"))) return "opening";
  return (language === "en" && PART_OF[name]) || "rest";
}

/** A translation must be complete. */
function joined(language, part) {
  const names = fs.readdirSync(path.join(messages, "en")).sort();
  const textOf = (name) => (fs.existsSync(path.join(messages, language, name)) ? read(language, name) : "");
  const errors = (language === "en" || part !== "rest" ? [] : names).flatMap((name) =>
    faultsOf(read("en", name), textOf(name)).map((fault) => ({
      text: `crates/messages/${language}/${name}: ${fault}`,
    })),
  );
  const texts = names.filter((name) => partOf(language, name) === part).map(textOf);
  return { contents: texts.join("\n").replace(/^#.*\n/gm, ""), loader: "text", errors };
}

/** @type {import("esbuild").Plugin} */
export const catalogue = {
  name: "catalogue",
  setup(build) {
    build.onResolve({ filter: /^catalogue:/ }, (found) => ({ path: found.path.split(":")[1], namespace: "catalogue" }));
    build.onLoad({ filter: /./, namespace: "catalogue" }, (found) => joined(...found.path.split("/")));
  },
};
