// Finds the properties of the public API whose doc comments are missing or incomplete. TypeDoc and API Extractor cannot:
// neither distinguishes an option from a field of a result, and TypeDoc skips types that are reachable but not exported.
import ts from 'typescript';

type Property = ts.PropertySignature | ts.PropertyDeclaration;
/** Whether a value goes from the user to the library, or from the library to the user. */
type Direction = 'input' | 'output';

export interface DocCommentFault {
  readonly property: Property;
  readonly reason: 'has no doc comment' | 'is optional, and its doc comment states no default';
}

const DEFAULT_STATEMENT = /\b(defaults?|required|(if|when) omitted)\b/i;
/** Suffices for a field of a result that other functions take as an argument. */
const ABSENCE_STATEMENT = /\b(absent|present (with|for|in|if)|set if)\b/i;
/** Their default is always none. */
const CALLBACK_OR_SIGNAL_NAME = /^on[A-Z]|[sS]ignal$/;

function isPrivate(node: ts.Node): boolean {
  if (ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal')) return true;
  if (!ts.isClassElement(node)) return false;
  if (node.name && ts.isPrivateIdentifier(node.name)) return true;
  return (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) !== 0;
}

/** The syntax nodes that the signatures of the entry points' exports reach, in each direction. */
function collectPublicNodes(program: ts.Program): Record<Direction | 'unused', Set<ts.Node>> {
  const checker = program.getTypeChecker();
  const nodes = { input: new Set<ts.Node>(), output: new Set<ts.Node>(), unused: new Set<ts.Node>() };

  function getDeclarations(symbol: ts.Symbol | undefined): ts.Declaration[] {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return (target?.declarations ?? []).filter((declaration) => !declaration.getSourceFile().isDeclarationFile);
  }

  function visitNode(node: ts.Node, direction: keyof typeof nodes): void {
    if (nodes[direction].has(node) || ts.isBlock(node) || isPrivate(node)) return;
    nodes[direction].add(node);
    if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node)) {
      const symbol = checker.getSymbolAtLocation(ts.isTypeReferenceNode(node) ? node.typeName : node.expression);
      for (const declaration of getDeclarations(symbol)) visitNode(declaration, direction);
    }
    const parameterDirection = ({ input: 'output', output: 'input', unused: 'unused' } as const)[direction];
    ts.forEachChild(node, (child) => {
      if ('initializer' in node && child === node.initializer) return;
      visitNode(child, ts.isParameter(child) ? parameterDirection : direction);
    });
  }

  for (const path of program.getRootFileNames()) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path) as ts.SourceFile) as ts.Symbol;
    for (const node of checker.getExportsOfModule(module).flatMap(getDeclarations)) {
      visitNode(node, ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) ? 'unused' : 'output');
    }
  }
  return nodes;
}

/** Its type, a literal or `undefined`, documents it. */
function isDiscriminant({ type }: Property): boolean {
  return type !== undefined && (ts.isLiteralTypeNode(type) || type.kind === ts.SyntaxKind.UndefinedKeyword);
}

/** Such a type is documented by the declaration that holds it. */
function isInOneLineType({ parent }: Property): boolean {
  return ts.isTypeLiteralNode(parent) && !parent.getText().includes('\n');
}

/** The root files of `program` are the entry points. */
export function findDocCommentFaults(program: ts.Program): DocCommentFault[] {
  const { input, output, unused } = collectPublicNodes(program);
  return [...input.union(output).union(unused)]
    .filter((node) => ts.isPropertySignature(node) || ts.isPropertyDeclaration(node))
    .filter((property) => !isDiscriminant(property))
    .flatMap((property): DocCommentFault[] => {
      const comment = ts.getJSDocCommentsAndTags(property).at(-1)?.getText();
      const isOption = property.questionToken !== undefined && input.has(property);
      if (comment === undefined) {
        return isOption || !isInOneLineType(property) ? [{ property, reason: 'has no doc comment' }] : [];
      }
      const hasDefault = DEFAULT_STATEMENT.test(comment) || (output.has(property) && ABSENCE_STATEMENT.test(comment));
      if (!isOption || hasDefault || CALLBACK_OR_SIGNAL_NAME.test(property.name.getText())) return [];
      return [{ property, reason: 'is optional, and its doc comment states no default' }];
    });
}
