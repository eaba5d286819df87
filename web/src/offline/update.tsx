// Has the page kept for use without a network, and offers a new release without ever forcing it.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { flush } from "../drafts/store.ts";
import { t } from "../i18n/words.tsx";
import { IconButton } from "../ui/icons.tsx";

/** False while the page is being developed, when a kept copy would hide each change. */
declare const WORKS_OFFLINE: boolean;

const waiting = signal<ServiceWorker | undefined>(undefined);

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const look = (): void => {
    // The very first release replaces nothing.
    waiting.value = (registration.active && registration.waiting) ?? undefined;
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  follow();
  look();
}

/** Without a service worker, the page needs the network. */
export function keepForOffline(): void {
  if (WORKS_OFFLINE) register().catch(() => undefined);
}

function accept(worker: ServiceWorker): void {
  flush();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  worker.postMessage("accept");
}

export function Update(): JSX.Element | undefined {
  const worker = waiting.value;
  const dismiss = (): void => {
    waiting.value = undefined;
  };
  return (
    worker && (
      <div class="notice update" role="status">
        <p>{t("update-ready")}</p>
        <button type="button" class="button" onClick={() => accept(worker)}>
          {t("update-accept")}
        </button>
        <IconButton icon="cross" label={t("update-later")} hasTip onClick={dismiss} />
      </div>
    )
  );
}
