export type JsonObject = { readonly [key: string]: unknown };

/** The keys and indexes that lead from a JSON document's root to one value. */
export type JsonPath = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Calls `visit` for each item of a list, or each member of an object, in order. */
export function eachMember(holder: object, visit: (value: unknown, key: string | number) => void): void {
  if (Array.isArray(holder)) holder.forEach(visit);
  else for (const key in holder) visit((holder as JsonObject)[key], key);
}

const PLAIN_KEY = /^[A-Za-z_$][\w$]*$/;

/** Spells a path as JavaScript would: `flowSteps[3].config.headers["X-Id"]`. */
export function formatPath(path: JsonPath): string {
  let text = "";
  for (const segment of path) {
    if (typeof segment === "number") text += `[${segment}]`;
    else if (PLAIN_KEY.test(segment)) text += text === "" ? segment : `.${segment}`;
    else text += `[${JSON.stringify(segment)}]`;
  }
  return text;
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  let value = root;
  for (const segment of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, segment)) return undefined;
    value = (value as JsonObject)[segment];
  }
  return value;
}
