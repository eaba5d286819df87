// A map of up to millions of cells that pans and zooms. WebGPU draws it where there is an adapter.
import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/words.tsx";
import { classes } from "../views/parts.tsx";
import type { Camera } from "./camera.ts";
import { canvasPainter } from "./canvas-painter.ts";
import { frameOf, type Painter } from "./frame.ts";
import { followGestures, ZOOM_STEP } from "./gestures.ts";
import type { PainterMaker } from "./gpu-painter.ts";
import type { Placement, Scene } from "./scene.ts";
import "./maps.css";

/** An image of more cells is first painted in a task of its own, after the one that coloured it. */
const MOST_AT_ONCE = 2 ** 18;

/** Canvas 2D paints until this is there, and again once the device is lost. */
const gpuPainter = signal<PainterMaker | undefined>(undefined);
let hasAsked = false;

async function openGpuPainter(): Promise<void> {
  if (hasAsked || !("gpu" in navigator)) return;
  hasAsked = true;
  let isLost = false;
  const { openGpu } = await import("./gpu-painter.ts");
  const maker = await openGpu(() => {
    isLost = true;
    gpuPainter.value = undefined;
  });
  if (!isLost) gpuPainter.value = maker;
}

interface Props {
  scene: Scene;
  camera: Camera;
  /** Replaces the camera's, to draw a coarser scene over the same ground. */
  placement?: Placement;
  /** The text equivalent. With one, the map takes the focus itself; without, it must be inside something that does. */
  label?: string;
  /** Laid over the cells. `cornerOf` says where a cell is. */
  children?: ComponentChildren;
}

export function CellMap({ scene, camera, placement = camera, label, children }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(camera);
  latest.current = camera;
  useEffect(() => {
    openGpuPainter().catch(console.warn);
    const listening = new AbortController();
    if (box.current) followGestures(box.current, () => latest.current, listening.signal);
    return () => listening.abort();
  }, []);

  const own = label !== undefined && {
    role: "application" as const,
    tabIndex: 0,
    "aria-label": `${label} ${t("map-keys")}`,
  };
  const maker = gpuPainter.value;
  return (
    <div
      ref={box}
      class={classes("cell-map", (camera.canZoomOut || !camera.isHome) && "pans", !camera.isHome && "moved")}
      style={{ width: `${camera.viewport[0]}px`, height: `${camera.viewport[1]}px` }}
      {...own}
    >
      {/* A canvas keeps its kind of context for life, so another painter gets another canvas. */}
      <Canvas key={maker ? "webgpu" : "2d"} scene={scene} placement={placement} maker={maker} />
      {children}
    </div>
  );
}

function Canvas(props: { scene: Scene; placement: Placement; maker: PainterMaker | undefined }): JSX.Element {
  const { scene, placement, maker } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const hasPainted = useRef(false);
  const painter = useRef<Painter | undefined>(undefined);
  useLayoutEffect(() => {
    if (canvas.current) painter.current = (maker ?? canvasPainter)(canvas.current);
    return () => painter.current?.release();
  }, []);
  useLayoutEffect(() => {
    const paint = (): void => {
      const element = canvas.current;
      if (!element) return;
      const frame = frameOf(scene, placement);
      if (element.width !== frame.size[0] || element.height !== frame.size[1]) {
        [element.width, element.height] = frame.size;
      }
      painter.current?.paint(frame);
      hasPainted.current = true;
    };
    const theme = new MutationObserver(paint);
    theme.observe(document.documentElement, { attributes: true });
    const isSlow = !hasPainted.current && "colours" in scene.cells && scene.size[0] * scene.size[1] > MOST_AT_ONCE;
    const timer = isSlow ? setTimeout(paint) : void paint();
    return () => {
      clearTimeout(timer);
      theme.disconnect();
    };
  }, [scene, [placement.pitch, placement.origin, placement.viewport, devicePixelRatio].join()]);
  return <canvas ref={canvas} data-painter={maker ? "webgpu" : "2d"} />;
}

export function ZoomButtons({ camera }: { camera: Camera }): JSX.Element {
  const button = (code: string, path: string, enabled: boolean, act: () => void): JSX.Element => (
    <button type="button" title={t(code)} aria-label={t(code)} disabled={!enabled} onClick={act}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  return (
    <span class="zoom-buttons">
      {button("map-zoom-out", "M2 6h8", camera.canZoomOut, () => camera.zoom(1 / ZOOM_STEP))}
      {button("map-zoom-in", "M2 6h8M6 2v8", camera.canZoomIn, () => camera.zoom(ZOOM_STEP))}
      {button("map-zoom-home", "M1.5 4.5v-3h3m3 0h3v3m0 3v3h-3m-3 0h-3v-3", !camera.isHome, camera.goHome)}
    </span>
  );
}
