// The few values that change without a round trip: sliders, the hovered point, plot sizes.

export const UNSET = -1;

/** @type {Map<string, {value: unknown, changedAt: number}>} */
const variables = new Map();
const NEVER_WRITTEN = { value: UNSET, changedAt: 0 };
let clock = 0;
let listener = () => {};

/** @returns {number} a count that grows with every change */
export const now = () => clock;

/** @param {string} name */
export const read = (name) => variables.get(name) ?? NEVER_WRITTEN;

/**
 * @param {string} name
 * @param {unknown} value
 */
export function write(name, value) {
  if (Object.is(read(name).value, value)) return;
  variables.set(name, { value, changedAt: ++clock });
  listener();
}

/** @param {() => void} callback called after each change */
export function onChange(callback) {
  listener = callback;
}
