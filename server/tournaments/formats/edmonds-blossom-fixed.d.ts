declare module "edmonds-blossom-fixed" {
  /** Gives each vertex's partner in the heaviest matching, or -1. With `isLargest`, the most pairs come before weight. */
  export default function blossom(edges: [from: number, to: number, weight: number][], isLargest: boolean): number[];
}
