// What build.mjs lets the page import besides code.

declare module "*.css";

declare module "*.cu" {
  const text: string;
  export default text;
}

declare module "*.ftl" {
  const text: string;
  export default text;
}

/** Every Fluent file of one language, joined: `catalogue:en`. */
declare module "catalogue:*" {
  const text: string;
  export default text;
}
