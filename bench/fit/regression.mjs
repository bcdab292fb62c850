// Logistic regression with a penalty on large weights.
import { CholeskyDecomposition, Matrix } from "ml-matrix";

export const chance = (weights, row) => 1 / (1 + Math.exp(-row.reduce((sum, value, n) => sum + value * weights[n], 0)));

/** By Newton's method. `penalties` has one for each column. */
export function fit(rows, labels, penalties) {
  const weights = penalties.map(() => 0);
  const filled = rows.map((row) => row.flatMap((value, n) => (value === 0 ? [] : [n])));
  for (let step = Infinity; step > 1e-3; ) {
    const slope = weights.map((weight, n) => -penalties[n] * weight);
    const curve = penalties.map((penalty, n) => Float64Array.from(weights, (_, m) => (m === n ? penalty : 0)));
    for (const [r, row] of rows.entries()) {
      const p = chance(weights, row);
      for (const n of filled[r]) {
        slope[n] += (labels[r] - p) * row[n];
        for (const m of filled[r]) curve[n][m] += p * (1 - p) * (row[n] * row[m]);
      }
    }
    const change = new CholeskyDecomposition(new Matrix(curve)).solve(Matrix.columnVector(slope)).to1DArray();
    for (const [n, value] of change.entries()) weights[n] += value;
    step = Math.max(...change.map(Math.abs));
  }
  return weights;
}

/** The mean surprise at the labels, in bits. */
export function loss(weights, rows, labels) {
  const bits = rows.map((row, n) => -Math.log2(labels[n] ? chance(weights, row) : 1 - chance(weights, row)));
  return bits.reduce((sum, value) => sum + value, 0) / rows.length;
}
