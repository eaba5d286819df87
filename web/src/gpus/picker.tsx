// The choice of GPU, in the top bar.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { GpuCard } from "warpglass-wasm";
import { say, t, Words } from "../i18n/words.tsx";
import { change, look, type Program, program } from "../state/document.ts";
import { gpus, isPictureCurrent } from "../state/run.ts";
import { NumberField } from "../ui/fields.tsx";
import { Popover } from "../ui/popover.tsx";
import "./picker.css";

/** A comparison is to start as soon as the Profile tab shows. */
export const wantsComparison = signal(false);

function cardOf(of: Program): GpuCard | undefined {
  const { models = [], default: usual } = gpus.value ?? {};
  return models.find(({ id }) => id === of.gpu) ?? models.find(({ id }) => id === usual);
}

/** With its number of SMs, if that was changed. */
export function gpuName(of: Program): string {
  const card = cardOf(of);
  return card && of.sms && of.sms !== card.sms
    ? t("gpu-with-sms", { gpu: card.name, sms: of.sms })
    : (card?.name ?? "");
}

export function gpuId(of: Program): string | undefined {
  return cardOf(of)?.id;
}

export function chooseGpu(id: string): void {
  if (id !== gpuId(program.value)) change({ gpu: id === gpus.value?.default ? undefined : id, sms: undefined });
}

function Details({ card, mostSms, close }: { card: GpuCard; mostSms: number; close(): void }): JSX.Element {
  const compare = (): void => {
    wantsComparison.value = true;
    look({ tab: "profile" });
    close();
  };
  const sms = program.value.sms ?? card.sms;
  const setSms = (to: number): void => change({ sms: to === card.sms ? undefined : to });
  return (
    <div class="menu-note gpu-details">
      <div class="inline">
        {t("gpu-sms")}
        <NumberField label={t("gpu-sms")} value={sms} least={1} most={mostSms} onChange={setSms} />
        {sms !== card.sms && (
          <button type="button" class="button" onClick={() => setSms(card.sms)}>
            {t("gpu-sms-reset", { sms: card.sms })}
          </button>
        )}
        <button type="button" class="button compare" disabled={!isPictureCurrent.value} onClick={compare}>
          {t("compare-title")}
        </button>
      </div>
      <p class="quiet">{say(card.limits)}</p>
      {card.unconfirmed.length > 0 && (
        <p class="quiet">{t("gpu-unconfirmed", { facts: card.unconfirmed.map(say).join(t("gpu-fact-separator")) })}</p>
      )}
    </div>
  );
}

export function GpuPicker(): JSX.Element {
  const chosen = cardOf(program.value);
  const label = (
    <>
      <span class="caption">{t("gpu-caption")}</span> <span>{gpuName(program.value)}</span>
    </>
  );
  const item = (card: GpuCard, close: () => void): JSX.Element => {
    const choose = (): void => {
      chooseGpu(card.id);
      close();
    };
    return (
      <li key={card.id}>
        <button type="button" class="menu-item" aria-current={card === chosen} onClick={choose}>
          <span>
            <strong>{card.name}</strong> <span class="quiet">{say(card.generation)}</span>
          </span>
          <span class="character">
            <Words of={card.character} />
          </span>
        </button>
      </li>
    );
  };
  return (
    <Popover label={label} class="button gpu-picker" chevron disabled={!chosen}>
      {(close) => (
        <>
          <ul class="menu gpu-menu">{gpus.value?.models.map((card) => item(card, close))}</ul>
          {chosen && gpus.value && <Details card={chosen} mostSms={gpus.value.mostSms} close={close} />}
        </>
      )}
    </Popover>
  );
}
