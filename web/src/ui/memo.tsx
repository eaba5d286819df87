import type { FunctionComponent, JSX } from "preact";
import { useMemo } from "preact/hooks";

/** Renders again only when a prop is another value. Each use must pass the same props in the same order. */
export function memo<Props extends object>(Component: FunctionComponent<Props>): (props: Props) => JSX.Element {
  return (props) => useMemo(() => <Component {...props} />, Object.values(props));
}
