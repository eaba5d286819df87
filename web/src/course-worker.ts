// Judges, measures and sketches, one request at a time, while the other worker runs what is on the screen.
import init, { Course } from "warpglass-wasm";
import { serve } from "./engine/serve.ts";

let course: Course | undefined;

serve(init(), (request: string) => {
  course ??= new Course();
  self.postMessage(course.answer(request));
});
