/** Numbers in [0, 1) from a 32-bit counter and an integer hash, so that near seeds give unrelated runs. */
export function seeded(seed) {
  let counter = mix(seed);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return mix(counter) / 2 ** 32;
  };
}

function mix(value) {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A whole number from `low` up to, but not including, `high`. */
export const between = (random, low, high) => low + Math.floor(random() * (high - low));
export const pick = (random, list) => list[between(random, 0, list.length)];
