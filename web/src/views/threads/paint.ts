// Paints the cells of the grid, of which there can be too many for SVG.
import type { Activity } from "warpglass-wasm";
import type { Geometry } from "./geometry.ts";

export function paintCells(canvas: HTMLCanvasElement, geometry: Geometry): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  const [width, height] = [geometry.size(0), geometry.size(1)];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);

  const style = getComputedStyle(canvas);
  const token = (name: string): string => style.getPropertyValue(name);
  const side = geometry.pitch - (geometry.pitch > 3 ? 1 : 0.5);
  const cells = (activity: Activity, draw: (path: Path2D, x: number, y: number) => void): Path2D => {
    const path = new Path2D();
    geometry.map.cells.forEach((cell, index) => {
      if (cell !== activity) return;
      draw(path, ...geometry.cellCorner(Math.floor(index / geometry.perTile), index % geometry.perTile));
    });
    return path;
  };
  const square = (path: Path2D, x: number, y: number): void => path.roundRect(x, y, side, side, side > 7 ? 2 : 0);
  const fill = (path: Path2D, colour: string): void => {
    context.fillStyle = token(colour);
    context.fill(path);
  };
  const stroke = (path: Path2D, colour: string, thickness: number): void => {
    context.strokeStyle = token(colour);
    context.lineWidth = thickness;
    context.stroke(path);
  };

  const hatch = new Path2D();
  for (let x = 0; x < width + height; x += 4) {
    hatch.moveTo(x, 0);
    hatch.lineTo(x - height, height);
  }
  for (const hatched of [cells("idle", square), cells("mixed", square)]) {
    context.save();
    context.clip(hatched);
    stroke(hatch, "--idle", 0.8);
    stroke(hatched, "--line", 2);
    context.restore();
  }

  const corner = (path: Path2D, x: number, y: number): void => {
    path.moveTo(x, y);
    path.lineTo(x + side, y);
    path.lineTo(x, y + side);
  };
  const cross = (path: Path2D, x: number, y: number): void => {
    const [near, far] = [side * 0.25, side * 0.75];
    path.moveTo(x + near, y + near);
    path.lineTo(x + far, y + far);
    path.moveTo(x + far, y + near);
    path.lineTo(x + near, y + far);
  };
  fill(cells("working", square), "--work-mid");
  fill(cells("mixed", corner), "--work-mid");
  fill(cells("absent", square), "--bg-sunken");
  fill(cells("faulted", square), "--error-soft");
  stroke(cells("faulted", cross), "--error", 1.5);
}
