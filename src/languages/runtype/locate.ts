import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Definition } from "../../core/definition.ts";
import { isPath } from "../../core/edit-checks.ts";
import { ContractError } from "../../core/errors.ts";
import { type Location, MAX_NAME_LENGTH } from "../../core/finding.ts";
import { formatPath, type JsonPath } from "../../core/json.ts";
import type { Placement } from "../../core/language.ts";
import { lineIndex, type Position } from "../../core/line-index.ts";
import { excerpt } from "../../core/mask.ts";
import { memoize } from "../../core/memoize.ts";
import type { RuntypeSite } from "./problem.ts";
import type { RuntypeSource } from "./source.ts";
import type { Step } from "./step.ts";

export function displayPath({ pathPrefix = [] }: Definition, at: JsonPath): string {
  // A finding on a whole Flow is at its step list, but Runtype places one in a product at `capabilities[N].flow`.
  const isProductFlow = pathPrefix.at(-3) === "capabilities" && pathPrefix.at(-1) === "flow";
  if (isProductFlow && at.length === 1) return formatPath(pathPrefix);
  const masked = at.map((key) => (typeof key === "string" ? excerpt(key) : key));
  return formatPath([...pathPrefix, ...masked]);
}

/** Finds the line of a path, or of the nearest value above it, in a definition that came from a file. */
const positionFinder = memoize(({ origin, draft }: Definition): ((at: JsonPath) => Position) => {
  const text = typeof draft === "string" ? draft : "";
  const positionAt = lineIndex(text, origin);
  let tree: ReturnType<typeof parseTree>;
  try {
    tree = parseTree(text);
  } catch {
    // Nested too deeply for this parser, so the definition's first line has to do.
  }
  return (at) => {
    let node = tree;
    for (const key of at) {
      const inner = node && findNodeAtLocation(node, [key]);
      if (!inner) break;
      node = inner;
    }
    return positionAt((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
  };
});

function shown({ fields, index, type }: Step): Location["step"] {
  const id = fields.text("id");
  const name = fields.text("name") ?? "";
  return {
    index,
    name: excerpt(name, MAX_NAME_LENGTH),
    type: excerpt(type),
    id: id && !name.trim() ? excerpt(id) : undefined,
  };
}

export function locate({ stored }: RuntypeSource, site?: RuntypeSite): Placement {
  const at = site ? site.at : [];
  if (!isPath(at)) throw new ContractError("its problem has no path in `at`");
  const position = site && stored.origin ? positionFinder(stored)(at) : stored.origin;
  const step = site?.node?.kind === "step" ? site.node : site?.node?.step;
  return {
    location: {
      path: displayPath(stored, at),
      line: position?.line,
      column: position?.column,
      step: step && shown(step),
    },
    anchor: step?.fields.text("id") ?? step?.fields.text("name") ?? "",
    details: step?.disabled ? { disabled: true } : undefined,
  };
}
