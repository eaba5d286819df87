import catalogue from "catalogue:en/profile";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LaunchProfile, ProfileView } from "warpglass-wasm";
import { addWords } from "../../i18n/catalogue.ts";
import { t, Words } from "../../i18n/words.tsx";
import { Popover } from "../../ui/popover.tsx";
import { MeasuredCard } from "../../webgpu/card.tsx";
import { type Controls, Verdict } from "../parts.tsx";
import { AdviceList } from "./advice.tsx";
import { Counters } from "./counters.tsx";
import { Occupancy, OccupancyChart } from "./occupancy.tsx";
import { ShareBars } from "./parts.tsx";
import { Roofline } from "./roofline.tsx";
import { Spaces } from "./spaces.tsx";
import { Timeline } from "./timeline.tsx";
import { Warps } from "./warps.tsx";
import { Waves } from "./waves.tsx";
import "./profile.css";

addWords(catalogue);

const MODEL_TOPICS = ["intro", "kernels", "copies", "host", "checked", "left-out"];

function HowItWorks(): JSX.Element {
  return (
    <div class="tab-tools">
      <Popover label={t("model-button")} class="model-button">
        {() => (
          <div class="card">
            {MODEL_TOPICS.map((topic) => (
              <p key={topic}>
                <Words code={`model-${topic}`} />
              </p>
            ))}
          </div>
        )}
      </Popover>
    </div>
  );
}

function EstimateCard({ launch }: { launch: LaunchProfile }): JSX.Element {
  return (
    <div class="time-card estimated">
      <p class="time-figure">
        ≈ <Words of={launch.time} />
      </p>
      <div>
        <p>
          <Words of={launch.title} />
        </p>
        <p class="quiet">{t("estimate-caveat")}</p>
      </div>
    </div>
  );
}

export interface ProfileProps {
  view: ProfileView;
  /** Absent for a program without a launch. */
  controls?: Controls;
}

export function ProfilePicture({ view, controls }: ProfileProps): JSX.Element {
  const besidePicture = controls?.beside?.picture;
  const beside = besidePicture?.tab === "profile" ? besidePicture.view : undefined;
  const frozen = controls?.frozen ?? false;
  const root = useRef<HTMLDivElement>(null);
  const section = controls?.options.section;
  // What lies below the first screen is rendered in a task of its own, unless it is asked for.
  const [hasOpened, setOpened] = useState(false);
  useEffect(() => setOpened(true), []);
  const isWhole = hasOpened || section !== undefined;
  useEffect(() => {
    const panels = root.current?.querySelectorAll<HTMLElement>("[data-section]") ?? [];
    for (const panel of panels) panel.toggleAttribute("data-wanted", panel.dataset.section === section);
    [...panels].find((panel) => panel.dataset.section === section)?.scrollIntoView({ block: "nearest" });
  }, [section]);
  const { launch } = view;
  const other = beside?.launch;
  return (
    <>
      <HowItWorks />
      <div class="profile" ref={root}>
        <svg class="patterns" aria-hidden="true">
          <pattern id="hatch" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
            <rect width="0.8" height="4" fill="var(--idle)" />
          </pattern>
        </svg>
        <div data-section="timeline">
          <Verdict of={view.caption} />
          <Timeline view={view.timeline} beside={beside?.timeline} selected={launch?.number} />
        </div>
        <div class="time-cards">
          {launch && <EstimateCard launch={launch} />}
          {controls && !launch && <p class="quiet">{t("profile-no-estimate")}</p>}
          {controls && !frozen && <MeasuredCard />}
        </div>
        {launch && controls && (
          <div class="profile-row three">
            <Waves view={launch.waves} grid={launch.grid} controls={controls} />
            <Occupancy view={launch.occupancy} frozen={frozen} />
            <Roofline view={launch.roofline} beside={other?.roofline} />
          </div>
        )}
        <section data-section="advice">
          <AdviceList view={view} frozen={frozen} />
        </section>
        {launch && isWhole && (
          <section class="profile-row two">
            <ShareBars
              section="causes"
              view={launch.causes}
              scale={launch.nanoseconds / Math.max(launch.nanoseconds, other?.nanoseconds ?? 0)}
            />
            <OccupancyChart view={launch.occupancy} />
          </section>
        )}
        <section>
          <ShareBars section="bandwidth" view={view.bandwidth} />
        </section>
        {launch && controls && isWhole && (
          <>
            <section>
              <Warps view={launch.warps} beside={other?.warps} />
            </section>
            <section>
              <Spaces view={launch.spaces} beside={other?.spaces} />
            </section>
            <section>
              <Counters view={launch.counters} controls={controls} />
            </section>
          </>
        )}
      </div>
    </>
  );
}
