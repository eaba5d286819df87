// The tabs that the first picture does not need.
import { onDemand } from "../ui/on-demand.tsx";

export const MemoryPicture = onDemand(async () => (await import("./memory/picture.tsx")).MemoryPicture);
export const DivergencePicture = onDemand(async () => (await import("./divergence/picture.tsx")).DivergencePicture);
export const ProfilePicture = onDemand(async () => (await import("./profile/picture.tsx")).ProfilePicture);
export const ProblemList = onDemand(async () => (await import("../problems/list.tsx")).ProblemList);
export const DebuggerTab = onDemand(async () => (await import("../debugger/tab.tsx")).DebuggerTab);

/** Ahead of the click, so that no tab opens blank. One at a time keeps each task short. */
export async function fetchTabs(): Promise<void> {
  for (const tab of [MemoryPicture, DivergencePicture, ProblemList, ProfilePicture, DebuggerTab]) await tab.fetch();
}
