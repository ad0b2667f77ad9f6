import { endOfMatch, matchesOf, type Stretch, withoutClosing } from "./stretch.ts";

// The forms that are sure enough to report as a credential. Masking hides these, and much that is less sure.

export type CredentialForm = "token" | "private-key" | "scheme" | "url-password" | "named";

export interface Credential extends Stretch {
  readonly form: CredentialForm;
  /** For `named`, the name that the value stands under. */
  readonly name?: string;
}

const TOKEN =
  /(?<![\w-])(?:sk-|sk_live_|sk_test_|rk_live_|rt_live_|rt_test_|whsec_|gh[pos]_|github_pat_|glpat-|xox[bp]-|AKIA)[\w.+/=~-]+/g;
// Between the first line and the key come line ends, perhaps escaped or in joined literals, and a cipher's headers.
const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:[\s"'`,+]|\\[rn]|[A-Z][\w-]{1,20}: [\w ,.-]{1,80}(?=[\r\n\\])){0,100}([A-Za-z0-9+/=]{40}[A-Za-z0-9+/=]*)/g;
const SCHEME = /\b(?:Bearer|Basic) ([\w.+/=~-]+)/g;
// Digits and then a path are a port, whatever `@` comes later.
const URL_PASSWORD =
  /\w:\/\/(?:\{\{[^{}]{0,80}\}\}|[^\s/:?#[{"'`]){0,256}:(?!\d{1,5}[/?#,;)])((?:[^\s@:"'`]|:(?!\/\/)){1,2048}(?:@[^\s@/?#"'`]{0,256}){0,8})@(?=[\w[{$])/g;
// A script may build its URL from pieces, so a literal that starts with `&` continues a query.
const QUERY = /(?:\?|(?<=["'`])&)(?:\{\{[^{}]{0,200}\}\}|[^\s"'`#]){1,8192}/g;
const PARAMETER = /[?&]([^?&=]{1,80})=([^&]+)/g;
const QUOTED_LITERAL = /(?:(?<![=!<>])=|:)\s{0,40}\\?(?:"(?=([^\s"]+)")|'(?=([^\s']+)')|`(?=([^\s`]+)`))/g;
const NAME_AT_END = /(?:["']([\w .-]+)\\?["']\]?|(?<![\w-])([\w-]+))\s*$/;
const NAME_REACH = 100;
/** A digit in a long run of letters and digits, as every opaque value has, or a sign of a password or private key. */
const SIGN_OF_CREDENTIAL = /\d(?:[a-z\d]{6}|(?<=[a-z\d]{7}))|@|p[\W_]*a[\W_]*s[\W_]*s|KEY/i;

const SECRET_NAME = /(?:apikey|secret|secretkey|accesskey|privatekey|token|authorization)$/;
const PASSWORD_NAME = /passw(?:or)?d$/;
const SECRET_PARAMETER = /^(?:key|appid)$/;
const HARMLESS_NAME = /public|publishable|anon|(?:page|next|sync|continuation)token$/;
const STAND_IN = /\{\{|\$\{|<|\.\.\.|\*\*\*|your|example|placeholder|changeme|dummy|redacted|xxxx/i;
const STAND_IN_FOLLOWS = /^(?:\{\{|\$\{|\*\*\*)/;
const PUBLIC_VALUE = /^(?:pk|phc|ct)_/;

function hasLetterAndDigit(text: string): boolean {
  return /\d/.test(text) && /\p{L}/u.test(text);
}

function isOpaque(value: string): boolean {
  if (value.length < 16 || /[^\w.+/=~-]/.test(value)) return false;
  return value.split(/[^A-Za-z0-9]+/).some((run) => run.length >= 12 && hasLetterAndDigit(run));
}

function isPassword(value: string): boolean {
  return value.length >= 8 && !/\s/.test(value) && hasLetterAndDigit(value);
}

function isExempt(value: string): boolean {
  return STAND_IN.test(value) || PUBLIC_VALUE.test(value);
}

/** Whether the whole value is a credential because of the name that it stands under. */
export function isNamedCredential(name: string, value: string, isParameter = false): boolean {
  if (!isPassword(value)) return false;
  const folded = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isSecretName = SECRET_NAME.test(folded) || (isParameter && SECRET_PARAMETER.test(folded));
  const fits = isSecretName ? isOpaque(value) : PASSWORD_NAME.test(folded);
  return fits && !HARMLESS_NAME.test(folded) && !isExempt(value);
}

function opaqueWord(match: RegExpExecArray, form: CredentialForm): Credential[] {
  const word = match[1] ?? match[0];
  const { start, end } = endOfMatch(match, word);
  const value = withoutClosing(word, ".");
  const isReal = isOpaque(value) && !isExempt(word) && !STAND_IN_FOLLOWS.test(match.input.slice(end, end + 3));
  return isReal ? [{ form, start, end: start + value.length }] : [];
}

function privateKey(match: RegExpExecArray): Credential[] {
  const [, key = ""] = match;
  return isExempt(key) ? [] : [{ form: "private-key", ...endOfMatch(match, key) }];
}

function urlPassword(match: RegExpExecArray): Credential[] {
  const [, password = ""] = match;
  const { start, end } = endOfMatch(match, `${password}@`);
  return isPassword(password) && !isExempt(password) ? [{ form: "url-password", start, end: end - 1 }] : [];
}

function queryParameters(query: RegExpExecArray): Credential[] {
  return matchesOf(PARAMETER, query[0]).flatMap((match) => {
    const [, name = "", written = ""] = match;
    // Markup or a sentence may go on right after the URL.
    const [untilMarkup = ""] = written.split(/<\/|>|\\/, 1);
    const value = withoutClosing(untilMarkup, ".,;)]");
    const start = query.index + endOfMatch(match, written).start;
    const isReal = isNamedCredential(name, value, true) && !isExempt(untilMarkup);
    return isReal ? { form: "named", name, start, end: start + value.length } : [];
  });
}

function quotedLiteral(match: RegExpExecArray): Credential[] {
  const value = withoutClosing(match[1] ?? match[2] ?? match[3] ?? "", "\\");
  if (!isPassword(value)) return [];
  const before = NAME_AT_END.exec(match.input.slice(Math.max(0, match.index - NAME_REACH), match.index));
  const name = before?.[1] ?? before?.[2] ?? "";
  const start = match.index + match[0].length;
  return isNamedCredential(name, value) ? [{ form: "named", name, start, end: start + value.length }] : [];
}

/** Each form cannot be there without the text that it `needs`. */
const FORMS: readonly { needs: string; pattern: RegExp; read: (match: RegExpExecArray) => Credential[] }[] = [
  { needs: "", pattern: TOKEN, read: (match) => opaqueWord(match, "token") },
  { needs: " ", pattern: PRIVATE_KEY, read: privateKey },
  { needs: " ", pattern: SCHEME, read: (match) => opaqueWord(match, "scheme") },
  { needs: "@", pattern: URL_PASSWORD, read: urlPassword },
  { needs: "=", pattern: QUERY, read: queryParameters },
  { needs: "", pattern: QUOTED_LITERAL, read: quotedLiteral },
];

/** False for most texts, and cheap: every form but a private key has a digit. */
export function mayHoldCredential(text: string): boolean {
  return text.length >= 8 && (/\d/.test(text) || text.includes("PRIVATE KEY"));
}

/** In the order of the forms, so one value can be listed under several. */
export function credentialsIn(text: string): Credential[] {
  const credentials: Credential[] = [];
  if (!mayHoldCredential(text) || !SIGN_OF_CREDENTIAL.test(text)) return credentials;
  for (const { needs, pattern, read } of FORMS) {
    if (!text.includes(needs)) continue;
    for (const match of matchesOf(pattern, text)) credentials.push(...read(match));
  }
  return credentials;
}
