import { join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { findDocCommentFaults } from './doc-comments.ts';
import { publicPackages, root } from './packages.ts';

// Only the project's own declarations are read, so no library is loaded.
const COMPILER_OPTIONS = { module: ts.ModuleKind.NodeNext, customConditions: ['surr-source'], noLib: true, types: [] };

function listFaults(entryPoints: string[], host?: ts.CompilerHost): string[] {
  return findDocCommentFaults(ts.createProgram(entryPoints, COMPILER_OPTIONS, host)).map(({ property, reason }) => {
    const file = property.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(property.getStart());
    return `${relative(root, file.fileName)}:${line + 1}: ${property.name.getText()} ${reason}`;
  });
}

test('every exported property has a doc comment, and that of every option states its default', () => {
  const entryPoints = publicPackages.flatMap(({ directory, exports = {} }) =>
    Object.values(exports).map((entry) => join(directory, entry['surr-source'])),
  );
  expect(listFaults(entryPoints)).toEqual([]);
});

test('faults are found in types that are reachable but not exported, and results need no default', () => {
  const source = `interface Options {
      /** In years. */ expiry?: number;
      /** 0 by default. */ rate?: number;
      strike: number;
    }
    interface Result {
      /** In the spot. */ delta?: number;
    }
    interface Unreachable { vol: number }
    export function getGreeks(options: Options): Result {}`;
  const host = {
    ...ts.createCompilerHost({}),
    getSourceFile: (path) => ts.createSourceFile(path, source, ts.ScriptTarget.Latest),
  };
  expect(listFaults([join(root, 'sample.ts')], host)).toEqual([
    'sample.ts:2: expiry is optional, and its doc comment states no default',
    'sample.ts:4: strike has no doc comment',
  ]);
});
