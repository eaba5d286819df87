// Judges, measures and sketches, one request at a time, while the other worker runs what is on the screen.
import { Course } from "warpglass-wasm";
import { loadEngine } from "./engine/load.ts";
import { serve } from "./engine/serve.ts";

let course: Course | undefined;

serve(loadEngine(), (request: string) => {
  course ??= new Course();
  self.postMessage(course.answer(request));
});
