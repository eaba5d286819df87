import { fetchRest } from "../i18n/catalogue.ts";
import { notice } from "../state/notice.ts";

/** Something that is fetched when it is first needed, with its words. Undefined, with a notice, if that fails. */
export async function load<T>(fetch: () => Promise<T>): Promise<T | undefined> {
  try {
    return (await Promise.all([fetch(), fetchRest()]))[0];
  } catch {
    notice.value = { code: "on-demand-failed" };
    return undefined;
  }
}
