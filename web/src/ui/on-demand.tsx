// Components that the first picture does not need, whose code is fetched when they are first shown.
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { fetchRest } from "../i18n/catalogue.ts";
import { t } from "../i18n/words.tsx";

export function onDemand<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> & { fetch(): Promise<void> } {
  const loaded = signal<FunctionComponent<Props> | "failed" | undefined>(undefined);
  const fetch = async (): Promise<void> => {
    [loaded.value] = await Promise.all([load().catch(() => "failed" as const), fetchRest()]);
  };
  const Shown: FunctionComponent<Props> = (props) => {
    useEffect(() => void fetch(), []);
    const Component = loaded.value;
    return Component === "failed" ? <p class="empty">{t("tab-not-loaded")}</p> : Component && <Component {...props} />;
  };
  return Object.assign(Shown, { fetch });
}
