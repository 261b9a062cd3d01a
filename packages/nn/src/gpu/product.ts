// The matrix product on WebGPU. It is written by hand, since the kernel language does not expose workgroup memory.
import { SATURATION_LIMIT } from '@surr/kernel';
import type { Shader } from '@surr/kernel/webgpu';

/** A workgroup computes a square tile of this size, and each of its 64 lanes a 4 by 4 block. */
export const TILE_SIZE = 32;
/** The range of the inner index that is staged at a time. */
const TILE_DEPTH = 16;
/** Vectors per staged row. The extra one is padding against bank conflicts. */
const STRIDE = TILE_SIZE / 4 + 1;

/** Its array, its rows and columns as stored, `Factor.biasRowCount`, and 1 if the inner index runs along its rows. */
export type FactorArguments = [
  data: GPUBuffer,
  rowCount: number,
  columnCount: number,
  biasRowCount: number,
  isInnerContiguous: number,
];

const FACTOR = ['read', 'int', 'int', 'int', 'int'] as const;

/** WGSL that stages a factor in workgroup memory, with coalesced loads in either orientation. Its values saturate, so that no sum overflows. */
const printStagingFunctions = (name: string): string => `
var<workgroup> ${name}Tile: array<vec4f, ${TILE_DEPTH * STRIDE}>;

fn ${name}At(outer: i32, inner: i32) -> f32 {
  let at = select(vec2(inner, outer), vec2(outer, inner), uniforms.${name}Along == 1);
  if (at.x < uniforms.${name}Rows && at.y < uniforms.${name}Columns) {
    return clamp(${name}[at.x * uniforms.${name}Columns + at.y], -${SATURATION_LIMIT}f, ${SATURATION_LIMIT}f);
  }
  return f32(at.x < uniforms.${name}Ones && at.y == uniforms.${name}Columns);
}

fn ${name}Stage(lane: i32, corner: i32, start: i32) {
  for (var i = lane; i < ${(TILE_DEPTH * TILE_SIZE) / 4}; i += 64) {
    let position = select(vec2(i / 8, i % 8), vec2(i % ${TILE_DEPTH}, i / ${TILE_DEPTH}), uniforms.${name}Along == 1);
    let k = start + position.x;
    let o = corner + 4 * position.y;
    ${name}Tile[position.x * ${STRIDE} + position.y] =
      vec4(${[0, 1, 2, 3].map((j) => `${name}At(o + ${j}, k)`).join(', ')});
  }
}`;

/**
 * A B, as one matrix for each `partLength` of the inner index, which must be a multiple of the tile. Span i computes
 * tile `firstTile` + i, counted along the columns, the rows and then the parts.
 */
export const product: Shader<
  [
    ...FactorArguments,
    ...FactorArguments,
    target: GPUBuffer,
    rowCount: number,
    columnCount: number,
    partLength: number,
    firstTile: number,
  ]
> = {
  parameters: [...FACTOR, ...FACTOR, 'read_write', 'int', 'int', 'int', 'int'],
  code: `
struct Uniforms {
  count: i32, grain: i32,
  aRows: i32, aColumns: i32, aOnes: i32, aAlong: i32,
  bRows: i32, bColumns: i32, bOnes: i32, bAlong: i32,
  rows: i32, columns: i32, partLength: i32, firstTile: i32,
}
@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;
${printStagingFunctions('a')}
${printStagingFunctions('b')}

fn storeRow(part: i32, row: i32, column: i32, sums: vec4f) {
  for (var j = 0; j < 4; j++) {
    if (row < uniforms.rows && column + j < uniforms.columns) {
      result[(part * uniforms.rows + row) * uniforms.columns + column + j] = sums[j];
    }
  }
}

@compute @workgroup_size(64)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) index: u32,
) {
  let span = i32(group.y * groups.x + group.x);
  if (span >= uniforms.count) { return; }
  let lane = i32(index);
  let tile = uniforms.firstTile + span;
  let tiles = (vec2(uniforms.rows, uniforms.columns) + ${TILE_SIZE - 1}) / ${TILE_SIZE};
  let corner = ${TILE_SIZE} * vec2(tile / tiles.y % tiles.x, tile % tiles.y);
  let part = tile / (tiles.x * tiles.y);
  let end = min((part + 1) * uniforms.partLength, select(uniforms.bRows, uniforms.bColumns, uniforms.bAlong == 1));

  var sums = mat4x4f();
  for (var start = part * uniforms.partLength; start < end; start += ${TILE_DEPTH}) {
    aStage(lane, corner.x, start);
    bStage(lane, corner.y, start);
    workgroupBarrier();
    for (var k = 0; k < ${TILE_DEPTH}; k++) {
      let left = aTile[k * ${STRIDE} + lane / 8];
      let right = bTile[k * ${STRIDE} + lane % 8];
      sums += mat4x4f(left.x * right, left.y * right, left.z * right, left.w * right);
    }
    workgroupBarrier();
  }
  let at = corner + 4 * vec2(lane / 8, lane % 8);
  ${[0, 1, 2, 3].map((i) => `storeRow(part, at.x + ${i}, at.y, sums[${i}]);`).join('\n  ')}
}`,
};
