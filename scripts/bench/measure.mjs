// What the benchmarks share: statistics, and printing a figure beside its target.

/**
 * The value below which a share of the samples lie.
 * @param {number[]} samples
 * @param {number} share from 0 to 1
 * @returns {number}
 */
export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.min(Math.floor(samples.length * share), samples.length - 1)];
}

/**
 * @param {number[]} samples
 * @returns {number}
 */
export function median(samples) {
  return percentile(samples, 0.5);
}

/**
 * Prints one measure. A missed target is marked and fails nothing, since timings depend on the machine.
 * @param {string} measure
 * @param {string} figure
 * @param {string} target
 * @param {boolean} isMet
 */
export function report(measure, figure, target, isMet) {
  console.log(`${isMet ? "met   " : "MISSED"}  ${measure.padEnd(44)}  ${figure}  (target: ${target})`);
}
