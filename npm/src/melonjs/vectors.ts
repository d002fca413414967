// melonJS 20.7.0 takes 13 vectors from its pool for each renderable's rectangle. The pool holds on to all that it has
// lent, and nothing gives these back, so a game that makes an emitter for each explosion would leak 1.6 KB a time.

import { getPool, type Renderable, Vector2d, version } from "melonjs";

const pool = getPool("vector2d");
const LEAKS = version === "20.7.0";

/** Notes what the pool lends, until the function that this returns is called. */
export function watchVectors(): () => Vector2d[] {
  const [get, lent] = [pool.get, [] as Vector2d[]];
  if (LEAKS) pool.get = (...args) => lent[lent.push(get(...args)) - 1];
  return () => {
    pool.get = get;
    return lent;
  };
}

export function giveBackVectors(owner: Renderable, lent: Vector2d[]): void {
  const shape = owner as unknown as Record<"points" | "edges" | "edgeNormals", Vector2d[]>;
  shape.points = shape.points.map(({ x, y }) => new Vector2d(x, y));
  shape.edges = [];
  shape.edgeNormals = [];
  for (const vector of lent) pool.release(vector);
}
