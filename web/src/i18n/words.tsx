// Puts messages into words, from the Fluent catalogue that the command line shares.
import type { ComponentChild, JSX } from "preact";
import type { Message } from "warpglass-wasm";
import { sentence } from "./catalogue.ts";

export type Arguments = Record<string, string | number>;
/** What a problem's message may say besides what happened. */
export type Part = "why" | "fix";

/** The sentence for a code, with its marks (backticks and `**`) still in it. */
function marked(code: string, args?: Arguments, part?: Part): string {
  const { bundle, entry } = sentence(code);
  const pattern = part ? entry?.attributes[part] : entry?.value;
  return pattern ? bundle.formatPattern(pattern, args, []) : code;
}

function markedMessage(message: Message, part?: Part): string {
  const args = message.arguments.map(([name, value]) => [
    name,
    typeof value === "object" ? markedMessage(value) : value,
  ]);
  return marked(message.code, Object.fromEntries(args), part);
}

const MARK = /(`[^`]+`|\*\*(?:`[^`]+`|[^`*])+\*\*)/;

/** Splits a sentence at its marks. Odd parts are the marked ones. */
function convert<T>(text: string, code: (text: string) => T, strong: (text: string) => T): (T | string)[] {
  return text.split(MARK).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? code(part.slice(1, -1)) : strong(part.slice(2, -2));
  });
}

function plain(text: string): string {
  return convert(text, String, plain).join("");
}

export function rich(text: string): ComponentChild[] {
  return convert(
    text,
    (code) => <code>{code}</code>,
    (inner) => <strong>{rich(inner)}</strong>,
  );
}

/** The page's own sentence, as plain text. */
export function t(code: string, args?: Arguments): string {
  return plain(marked(code, args));
}

/** The engine's sentence, as plain text. */
export function say(message: Message): string {
  return plain(markedMessage(message));
}

export function hasPart(message: Message, part: Part): boolean {
  return sentence(message.code).entry?.attributes[part] !== undefined;
}

/** A sentence with its code and emphasis set as such. */
export function Words(props: { of: Message; part?: Part } | { code: string; args?: Arguments }): JSX.Element {
  return <>{rich("of" in props ? markedMessage(props.of, props.part) : marked(props.code, props.args))}</>;
}
