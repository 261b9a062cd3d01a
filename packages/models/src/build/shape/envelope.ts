import type { InputShape } from './shape.ts';

/** For each point, the two points between which the envelope is linear there. They are equal where it is flat. */
export interface Envelope {
  readonly left: Int32Array;
  readonly right: Int32Array;
}

/**
 * The greatest polygon of this shape below the points, or for a concave shape the least above them. If the points are
 * within some distance of any function of that shape, then so is the envelope.
 */
export function findEnvelope(positions: Float64Array, values: Float64Array, shape: InputShape): Envelope {
  const count = values.length;
  const sign = shape.curvatureSign || 1;
  const [left, right] = [new Int32Array(count), new Int32Array(count)];
  const getSlope = (from: number, to: number): number =>
    (sign * (values[to] - values[from])) / (positions[to] - positions[from]);

  // Andrew's monotone chain. With no condition on the curvature, every point is a vertex.
  const vertices: number[] = [];
  for (let point = 0; point < count; point++) {
    for (let last = vertices.length - 1; shape.curvatureSign !== 0 && last > 0; last--) {
      if (getSlope(vertices[last - 1], vertices[last]) < getSlope(vertices[last], point)) break;
      vertices.pop();
    }
    vertices.push(point);
  }
  for (let index = 0; index < vertices.length; index++) {
    const vertex = vertices[index];
    left.fill(vertex, vertex, vertices[index + 1]);
    right.fill(vertex, index > 0 ? vertices[index - 1] + 1 : 0, vertex + 1);
  }

  // A running minimum from the high end of a monotone shape. Points that are above it become flat.
  const direction = sign * shape.slopeSign;
  let lowest = direction > 0 ? count - 1 : 0;
  for (let point = lowest; direction !== 0 && point >= 0 && point < count; point -= direction) {
    const vertex = direction > 0 ? left[point] : right[point];
    if (sign * values[vertex] > sign * values[lowest]) left[point] = right[point] = lowest;
    else if (vertex === point) lowest = point;
  }
  return { left, right };
}
