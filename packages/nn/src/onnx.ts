/** @module @surr/nn/onnx */

// Field numbers are those of onnx.proto, in the ONNX repository.
import type { Tensor } from '@surr/data/files';
import { PbfWriter } from 'pbf';
import type { Activation } from './activations.ts';
import { createLayerTensors } from './files/network-file.ts';
import { checkNetwork, type Network } from './network.ts';

/** A protocol buffer message, as its field numbers and their values. */
type ProtobufMessage = readonly Field[];
type Field = readonly [number, number | string | Uint8Array | ProtobufMessage];

const IR_VERSION = 7;
const OPERATOR_SET = 13;
const FLOAT = 1;
const INT_ATTRIBUTE = 2;
const COLUMN_AXIS: ProtobufMessage = [
  [1, 'axis'],
  [3, 1],
  [20, INT_ATTRIBUTE],
];
const OPERATORS = { relu: 'Relu', elu: 'Elu', tanh: 'Tanh', softplus: 'Softplus' };

function writeFields(message: ProtobufMessage, writer: PbfWriter): void {
  for (const [field, value] of message) {
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else if (typeof value === 'string') writer.writeStringField(field, value);
    else if (value instanceof Uint8Array) writer.writeBytesField(field, value);
    else writer.writeMessage(field, writeFields, value);
  }
}

function repeatField(field: number, values: readonly Field[1][]): Field[] {
  return values.map((value) => [field, value]);
}

function createTensorMessage(name: string, { shape, values }: Tensor): ProtobufMessage {
  return [...repeatField(1, shape), [2, FLOAT], [8, name], [9, new Uint8Array(Float32Array.from(values).buffer)]];
}

/** Declares a matrix of any number of rows. */
function createMatrixMessage(name: string, columnCount: number): ProtobufMessage {
  const shape = repeatField(1, [[[2, 'rows']], [[1, columnCount]]]);
  const tensorType: ProtobufMessage = [
    [1, FLOAT],
    [2, shape],
  ];
  return [
    [1, name],
    [2, [[1, tensorType]]],
  ];
}

/** Adds to an ONNX graph. Each call returns the name of its result. */
export interface OnnxGraph {
  /** A vector, unless `shape` is given. */
  addConstant(name: string, values: readonly number[], shape?: readonly number[]): string;
  /** An operator of set 13, with its default attributes. */
  addNode(operator: string, operands: readonly string[]): string;
}

/** Computes a network's inputs inside the exported model. */
export interface OnnxFeatures {
  /** The columns of the model's `inputs`. */
  readonly inputCount: number;
  /** Returns the names of the matrices whose columns, in order, are the network's inputs. */
  addFeatures(graph: OnnxGraph, inputs: string): readonly string[];
}

/** The network and its scaling as an ONNX model, from the float32 matrix `inputs` to the matrix `outputs`. */
export function encodeOnnx(network: Network, features?: OnnxFeatures): Uint8Array {
  const { sizes, activation, parameters, normalizers, inputCount, outputCount } = checkNetwork(network);
  const constants = createLayerTensors(sizes, parameters);
  const addConstant = (name: string, values: readonly number[], shape: readonly number[] = [values.length]): string => {
    constants[name] = { shape, values: Float32Array.from(values) };
    return name;
  };
  const nodes: ProtobufMessage[] = [];
  const addNode = (operator: string, operands: readonly string[], result = `${operator}_${nodes.length}`): string => {
    nodes.push([...repeatField(1, operands), [2, result], [4, operator]]);
    return result;
  };
  const addActivation = (name: Activation, x: string): string =>
    name === 'silu' ? addNode('Mul', [x, addNode('Sigmoid', [x])]) : addNode(OPERATORS[name], [x]);

  if (features) {
    const blocks = features.addFeatures({ addConstant, addNode }, 'inputs');
    nodes.push([...repeatField(1, blocks), [2, 'features'], [4, 'Concat'], [5, COLUMN_AXIS]]);
  }
  let units = addNode('Sub', [
    features ? 'features' : 'inputs',
    addConstant('inputs.offset', normalizers.inputs.offset),
  ]);
  units = addNode('Div', [units, addConstant('inputs.scale', normalizers.inputs.scale)]);
  for (let i = 0; i < sizes.length - 1; i++) {
    units = addNode('Gemm', [
      i > 0 ? addActivation(activation, units) : units,
      `layers.${i}.weight`,
      `layers.${i}.bias`,
    ]);
  }
  units = addNode('Mul', [units, addConstant('outputs.scale', normalizers.outputs.scale)]);
  addNode('Add', [units, addConstant('outputs.offset', normalizers.outputs.offset)], 'outputs');

  const graph: ProtobufMessage = [
    ...repeatField(1, nodes),
    [2, 'network'],
    ...repeatField(
      5,
      Object.entries(constants).map(([name, tensor]) => createTensorMessage(name, tensor)),
    ),
    [11, createMatrixMessage('inputs', features?.inputCount ?? inputCount)],
    [12, createMatrixMessage('outputs', outputCount)],
  ];
  const writer = new PbfWriter();
  writeFields(
    [
      [1, IR_VERSION],
      [2, 'surr'],
      [7, graph],
      [8, [[2, OPERATOR_SET]]],
    ],
    writer,
  );
  return writer.finish().slice();
}
