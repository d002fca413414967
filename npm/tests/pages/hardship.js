// Calls everything that a class has with what it does not expect.

const cycle = [];
cycle.push(cycle);
const NUMBERS = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1, 0, 1e-300, 1e11, 1e300];
const OTHERS = [undefined, null, "x", "", true, 1n, Symbol(), () => {}, {}, [], cycle, new Array(1e9)];
const ODD = [...NUMBERS, ...OTHERS, Array(16).fill(Number.NaN), { width: 1e9, height: 1e9 }, { x: 1e30, y: 0 }];

/** The members of an object's classes, up to `base`. */
function membersOf(object, base) {
  const members = [];
  for (let it = Object.getPrototypeOf(object); it !== base.prototype; it = Object.getPrototypeOf(it)) {
    members.push(...Object.entries(Object.getOwnPropertyDescriptors(it)));
  }
  return members.filter(([name]) => !/^(constructor|destroy|(pre|post)Draw)$/.test(name));
}

/**
 * Gives each odd value to `make`, to each of the `keys` of its settings, and to every method and setter of what it makes,
 * before and after that is destroyed. `play` runs a frame. Returns the faults, of which there should be none.
 */
export function abuse(make, keys, base, play) {
  const faults = [];
  const attempt = (what, value, act) => {
    const start = performance.now();
    try {
      act();
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof RangeError))
        faults.push(`${what}, ${ODD.indexOf(value)}: ${error}`);
    }
    if (performance.now() - start > 5000) faults.push(`${what}, ${ODD.indexOf(value)}: it hangs`);
  };
  const playOnce = (settings) => {
    const thing = make(settings);
    play(thing);
    thing.destroy();
  };
  for (const value of ODD) {
    attempt("new", value, () => playOnce(value));
    for (const key of keys) attempt(key, value, () => playOnce({ [key]: value }));
    const thing = make({});
    for (const isDestroyed of [false, true]) {
      for (const [name, { value: method, set }] of membersOf(thing, base)) {
        attempt(name, value, () => (method ?? set)?.call(thing, value, value, value));
        if (!isDestroyed) attempt(`a frame after ${name}`, value, () => play(thing));
      }
      thing.destroy();
    }
  }
  return faults;
}
