// What build.mjs lets the page import besides code.

declare module "*.css";

/** Some of the Fluent files of one language, joined, such as `catalogue:en/webgpu`. */
declare module "catalogue:*" {
  const text: string;
  export default text;
}

declare module "content:contents" {
  type Entry<T> = import("./src/course/content.ts").Entry<T>;
  export const lessons: Entry<import("./src/course/content.ts").Lesson>[];
  export const challenges: Entry<import("./src/course/content.ts").Challenge>[];
}

declare module "content:gallery" {
  const shelves: import("./src/course/content.ts").Shelf[];
  export default shelves;
}

/** The gallery's first example, which the page opens on. */
declare module "content:first" {
  const example: import("./src/course/content.ts").Example;
  export default example;
}
