// The pictures. Every number and sentence in them comes from the engine; these files only draw.
import type { JSX } from "preact";
import type { Scene, ViewOptions } from "warpglass-wasm";
import { DivergencePicture, MemoryPicture, ProfilePicture } from "./on-demand.ts";
import type { Change, Controls } from "./parts.tsx";
import { ThreadsPicture } from "./threads/picture.tsx";
import "./views.css";

interface Props {
  scene: Scene;
  /** The scene for whatever the pointer rests on. */
  preview?: Scene | undefined;
  options: ViewOptions;
  beside?: Scene | undefined;
  frozen?: boolean;
  onSelect(change: Change): void;
  onPreview(change: Change | undefined): void;
  onOptions(options: ViewOptions): void;
}

export function Picture(props: Props): JSX.Element {
  const { scene, preview, options, beside, frozen = false, onSelect, onPreview, onOptions } = props;
  const shown = preview?.picture.tab === scene.picture.tab ? preview : scene;
  const controls: Controls = {
    selection: scene.selection,
    previewed: shown.selection,
    options,
    beside,
    frozen,
    select: (change) => {
      onPreview(undefined);
      onSelect({ ...scene.selection, ...change });
    },
    preview: (change) => onPreview(change && { ...scene.selection, ...change }),
    setOptions: (change) => onOptions({ ...options, ...change }),
  };
  const { picture } = shown;
  return (
    <div class="picture">
      {picture.tab === "threads" && <ThreadsPicture view={picture.view} controls={controls} />}
      {picture.tab === "memory" && <MemoryPicture view={picture.view} controls={controls} />}
      {picture.tab === "profile" && <ProfilePicture view={picture.view} controls={controls} />}
      {picture.tab === "divergence" && scene.picture.tab === "divergence" && (
        <DivergencePicture view={scene.picture.view} previewed={picture.view} trace={scene.trace} controls={controls} />
      )}
    </div>
  );
}
