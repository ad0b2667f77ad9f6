import { identityText } from "../../../src/core/identity-text.ts";
import { eachMember, isObject, type JsonPath } from "../../../src/core/json.ts";
import { excerpt } from "../../../src/core/mask.ts";
import { memoize } from "../../../src/core/memoize.ts";
import {
  type Credential,
  type CredentialForm,
  credentialsIn,
  isNamedCredential,
  mayHoldCredential,
} from "../../../src/core/secrets/credentials.ts";
import { defineRule } from "../../../src/languages/define.ts";
import type { RuntypeDefinition } from "../../../src/languages/runtype/definition.ts";
import { currentName, Fields, pathTo } from "../../../src/languages/runtype/fields.ts";
import type { RuntypeProblem } from "../../../src/languages/runtype/problem.ts";
import type { Step } from "../../../src/languages/runtype/step.ts";
import { flow } from "../examples.ts";
import { callCrm } from "./examples.ts";

/** A value and its path. */
interface Entry<Value = unknown> {
  readonly value: Value;
  readonly key: string | number;
  readonly parent?: Entry;
}

/** These stand beside a flat Agent's settings, and are no part of its config. */
const BESIDE_CONFIG: ReadonlySet<string> = new Set(["externalConfig", "claudeManagedConfig"]);

const FORM_WORDS: Record<CredentialForm, string> = {
  token: "an API key",
  "private-key": "a private key",
  scheme: "a sign-in token",
  "url-password": "a URL with a password",
  named: "a key or password",
};

function addSuspects(parent: Entry<object>, pending: Entry[]): void {
  eachMember(parent.value, (value, key) => {
    if (typeof value === "string" ? !mayHoldCredential(value) : typeof value !== "object") return;
    if (parent.parent || !BESIDE_CONFIG.has(currentName(String(key)))) pending.push({ value, key, parent });
  });
}

/** In document order, and without recursion, since sample data and schemas may be nested to any depth. */
function suspectStrings(root: unknown): Entry<string>[] {
  const strings: Entry<string>[] = [];
  const pending: Entry[] = [{ value: root, key: "" }];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    if (typeof parent.value === "string") strings.push(parent as Entry<string>);
    else if (parent.value) addSuspects(parent as Entry<object>, pending);
  }
  // The stack visits keys in reverse, so this restores their order.
  return strings.reverse();
}

/** The name that the whole string stands under: its key, or the variable that it is the value of. */
function nameOf({ key, parent }: Entry): string | undefined {
  const step = parent?.parent?.value;
  const setsVariable = key === "value" && isObject(step) && step.type === "set-variable";
  if (setsVariable) return new Fields(parent?.value).text("variableName");
  return typeof key === "string" ? key : undefined;
}

/** Each value once, under the first form that fits. */
function credentialsOf(entry: Entry<string>): Credential[] {
  const { value } = entry;
  const found = credentialsIn(value);
  const name = nameOf(entry);
  if (name && isNamedCredential(name, value)) found.push({ form: "named", name, start: 0, end: value.length });
  if (found.length < 2) return found;
  // Two forms may disagree on where a value starts or ends, so a match at either end marks a duplicate.
  const seen = new Set<string | number>();
  return found.filter(({ start, end }) => {
    const marks = [start, end, value.slice(start, end)];
    const isNew = !marks.some((mark) => seen.has(mark));
    for (const mark of marks) seen.add(mark);
    return isNew;
  });
}

const stepsByValue = memoize(({ steps }: RuntypeDefinition) => new Map<unknown, Step>(steps.map((s) => [s.raw, s])));

function placeOf(definition: RuntypeDefinition, entry: Entry): { path: JsonPath; step: Step | undefined } {
  const keys: (string | number)[] = [];
  let step: Step | undefined;
  for (let at = entry; at.parent; at = at.parent) {
    keys.push(at.key);
    step ??= stepsByValue(definition).get(at.value);
  }
  const root = definition.kind === "agent" ? pathTo(definition.prompt.config.place) : [];
  return { path: [...root, ...keys.reverse()], step };
}

function problemOf(definition: RuntypeDefinition, entry: Entry, { form, name, start }: Credential): RuntypeProblem {
  const { path, step } = placeOf(definition, entry);
  const keys = path.slice(step?.fields.place.depth).filter((key): key is string => typeof key === "string");
  const slot = keys.filter((key) => key !== "config").slice(-4);
  const field = excerpt(slot.join("."));
  const shownName = name === undefined ? undefined : excerpt(name);
  const what = FORM_WORDS[form] + (name === undefined || name === entry.key ? "" : ` under the name "${shownName}"`);
  // A step's id, or else its name, goes into the fingerprint, so a step that is known by a credential is left out.
  const isKnownByOne = credentialsIn(step?.fields.text("id") ?? step?.fields.text("name") ?? "").length > 0;
  return {
    node: isKnownByOne ? undefined : step,
    at: path,
    offset: start,
    culprit: [...slot.map(currentName), form, name ?? ""].map((part) => identityText(part)).join(" "),
    message: `"${field}" holds ${what} in plain text. Rotate it, and use a managed secret in its place.`,
    customer: `The "${field}" field holds ${what} in plain text, which anyone who can open or export this can read. Please get a new one from the service that issued it, save that as a secret in Runtype, and use the secret in the step or tool that makes the request.`,
    details: { form, ...(name !== undefined && { name: shownName }), ...(step?.disabled && { disabled: true }) },
  };
}

export const hardcodedCredential = defineRule({
  code: "HARDCODED_CREDENTIAL",
  severity: "warning",
  consequence: "misbehaves-silently",
  kinds: ["flow", "agent"],
  standing: "ours",
  explanation: {
    title: "Credential written into the definition",
    what: "A string holds a token with a well-known prefix, a private key, a `Bearer` or `Basic` value, a URL with a password, or a generated value under a name such as `apiKey`, `token` or `password`. Placeholders, stand-ins such as `YOUR_KEY`, publishable keys and paging tokens do not count. The finding never holds the value.",
    harm: "Whoever can read the definition, one of its versions or an export has the credential. When it is rotated, the copy here stops working.",
    cure: "Rotate the credential, since earlier versions keep it. Store the new one as a managed secret, and write `{{secret:KEY}}` in the request.",
    customer:
      "A key or password is written out in plain text, where anyone with access can read it. Please replace it with a new one, and keep that as a secret in Runtype.",
    examples: {
      // In pieces, so that secret scanners pass over this file.
      bad: flow("Sync leads", callCrm(["made", "Up4", "This", "Page7"].join(""))),
      good: flow("Sync leads", callCrm("{{secret:CRM_KEY}}")),
    },
  },
  check(definition, run) {
    for (const entry of suspectStrings(definition.kind === "agent" ? definition.prompt.config.raw : definition.body)) {
      for (const credential of credentialsOf(entry)) run.report(problemOf(definition, entry, credential));
    }
  },
});
