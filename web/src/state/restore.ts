// Decides what the page opens on: a link, else what this tab last showed, else the latest draft, else an example.
import { effect } from "@preact/signals";
import { followActivity, lastActivity, openActivity } from "../course/activity.ts";
import { keepSaving, listDrafts, openDraft, recall, remember } from "../drafts/store.ts";
import { link } from "../engine/client.ts";
import { findExample, openExample } from "../examples/examples.ts";
import { embed } from "../share/embed.ts";
import { open, origin, program } from "./document.ts";
import { notice } from "./notice.ts";

/** A link that did not open stays in the address, where a reload tries it again. */
let unopened: string | undefined;

async function openLink(): Promise<boolean> {
  const fragment = location.hash;
  if (!/^#v(\d|$)/.test(fragment)) return openActivity(fragment);
  const result = await link({ decode: fragment });
  unopened = result?.kind === "document" ? undefined : fragment;
  if (result?.kind !== "document") {
    notice.value = result?.kind === "refused" ? { of: result.value } : { code: "link-not-opened" };
    return false;
  }
  notice.value = undefined;
  open(result.value, { kind: "link" });
  return true;
}

async function openEarlier(): Promise<void> {
  if (await openActivity(lastActivity())) return;
  const [kind, last = ""] = recall()?.split(" ") ?? [];
  const example = kind === "example" ? await findExample(last) : undefined;
  const drafts = listDrafts();
  const draft = drafts.find(({ id }) => id === last) ?? drafts[0];
  if (draft && !example) openDraft(draft);
  else openExample(example);
}

export async function restore(): Promise<void> {
  // A frame in somebody's notes leaves the reader's own drafts alone.
  if (embed) return void ((await openLink()) || openExample(undefined));
  keepSaving();
  followActivity();
  addEventListener("hashchange", openLink);
  if (!(await openLink())) await openEarlier();
  effect(() => {
    const from = origin.value;
    if (from.kind === "link" || program.peek().files.length === 0) return;
    remember(`${from.kind} ${"id" in from ? from.id : ""}`);
    // Otherwise a reload would bring the link back.
    if (location.hash && location.hash !== unopened)
      history.replaceState(null, "", location.pathname + location.search);
  });
}
