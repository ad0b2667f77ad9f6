import { checkPage } from "../check/check-page.ts";
import { planUnit } from "../check/plan-unit.ts";
import type { CodemodInfo } from "../core/codemod.ts";
import type { ContextLookup } from "../core/context-lookup.ts";
import { type AblSource, MAX_DEFINITION_BYTES, type Unit } from "../core/definition.ts";
import { digestOf } from "../core/digest.ts";
import { describeSystemError, UserError } from "../core/errors.ts";
import type { Position } from "../core/line-index.ts";
import type { Left, PlannedText, PlannedUnit } from "../core/planned.ts";
import { type Suppressor, suppressor } from "../core/suppressor.ts";
import { CHANGED, type FileEdit, FileLeft, type TextEdit } from "../store/files/edited-lines.ts";
import { FileFleet } from "../store/files/file-fleet.ts";
import { patchedPath, patchOf } from "../store/files/patch.ts";
import { readText } from "../store/files/read-text.ts";
import { replaceFiles, stampOf } from "../store/files/replace-files.ts";
import { findFiles } from "../store/files/walk.ts";
import { isReport } from "./audit-files.ts";
import { FILE_FORMS } from "./built-in.ts";
import type { Monitor } from "./monitor.ts";
import type { Setup } from "./setup.ts";

/** A finding that stays, or with no `code`, all the edits of a file. */
export interface LeftInFile extends Pick<Left, "reason">, Partial<Pick<Left, "code" | "place">> {
  readonly file: string;
}

interface FixRequest {
  readonly setup: Setup;
  readonly codemods: readonly CodemodInfo[];
  readonly paths: readonly string[];
  /** Edit the files, and give no patch. */
  readonly write: boolean;
  /** The user vouches that the account has no model switched off, and none on a key of its own. */
  readonly modelsEnabled: boolean;
  readonly onPatch: (lines: readonly string[]) => void;
  readonly onLeft: (left: LeftInFile) => void;
}

export interface FixResult {
  checked: number;
  edits: number;
  files: number;
  left: number;
  suppressed: number;
}

/** The files that change together: one of JSON, or those of an ABL project. */
interface FileGroup {
  readonly files: (FileEdit & { readonly texts: TextEdit[] })[];
  /** The sources that the edits were verified with. */
  readonly sources: readonly AblSource[];
  edits: number;
}

function textEdits({ before, change }: PlannedText, { line, column }: Position): TextEdit[] {
  if (!change || before === null) return [];
  return [{ line, column, length: before.length, digest: digestOf(before), passes: change.passes }];
}

function groupOf(unit: Unit, { write, definitions }: PlannedUnit): FileGroup | undefined {
  if (!write) return undefined;
  const start = (unit.kind === "abl" ? undefined : (unit.lineFeedOrigin ?? unit.origin)) ?? { line: 1, column: 1 };
  const files = write.texts
    .map((text, index) => ({ file: definitions[index]?.owner.file as string, texts: textEdits(text, start) }))
    .filter(({ texts }) => texts.length > 0);
  const edits = definitions.reduce((sum, each) => sum + each.edits.length, 0);
  return { files, sources: unit.kind === "abl" ? unit.sources : [], edits };
}

const NO_MODEL_SETTINGS: ContextLookup = async (wants) => ({ modelSettings: wants.map(() => []) });

class FileFixer {
  readonly #request: FixRequest;
  readonly #monitor: Monitor;
  readonly #suppressionOf: Suppressor;
  /** Taken before anything is read. */
  readonly #stamps: ReadonlyMap<string, string | undefined>;
  readonly #result: FixResult = { checked: 0, edits: 0, files: 0, left: 0, suppressed: 0 };

  constructor(request: FixRequest, monitor: Monitor) {
    this.#request = request;
    this.#monitor = monitor;
    this.#suppressionOf = suppressor(request.setup.config.suppressions, request.setup.ruleSet.today);
    this.#stamps = new Map(findFiles(request.paths, isReport).map(({ file }) => [file, stampOf(file)]));
  }

  async run(): Promise<FixResult> {
    let open: FileGroup | undefined;
    for await (const group of this.#groups()) {
      const [held, next] = [open?.files[0], group.files[0]];
      if (open && held && next?.file === held.file) {
        held.texts.push(...next.texts);
        open.edits += group.edits;
        continue;
      }
      if (open) await this.#deliver(open);
      open = group;
    }
    if (open) await this.#deliver(open);
    if (this.#result.checked === 0) throw new UserError("No definition was found in those paths.");
    return this.#result;
  }

  /** A group for each unit that changes. Those of one file come in a row. */
  async *#groups(): AsyncGenerator<FileGroup> {
    const { setup, paths, codemods, modelsEnabled } = this.#request;
    const fleet = new FileFleet(FILE_FORMS, paths, {}, isReport);
    const lookUp = modelsEnabled || setup.mapping.none?.includes("modelSettings") ? NO_MODEL_SETTINGS : fleet.lookUp;
    const options = { codemodIds: codemods.map(({ id }) => id), suppressionOf: this.#suppressionOf };
    for await (const page of fleet.pages()) {
      this.#monitor.signal.throwIfAborted();
      const plans = await checkPage(page, setup.ruleSet, lookUp, (checked) => planUnit(checked, options));
      for (const [index, planned] of plans.entries()) this.#noteLeft(page[index] as Unit, planned);
      yield* plans.flatMap((planned, index) => groupOf(page[index] as Unit, planned) ?? []);
    }
  }

  #noteLeft(unit: Unit, { definitions }: PlannedUnit): void {
    for (const [index, { owner, left }] of definitions.entries()) {
      if (unit.kind === "abl" && unit.sources[index]?.contextOnly) continue;
      this.#result.checked++;
      for (const { code, place, reason, fingerprint } of left) {
        if (fingerprint && this.#suppressionOf(owner, { code, fingerprint }) !== undefined) this.#result.suppressed++;
        else this.#leave({ file: owner.file as string, code, place, reason });
      }
    }
  }

  #leave(left: LeftInFile): void {
    this.#result.left++;
    this.#request.onLeft(left);
  }

  async #refuseChanged({ files, sources }: FileGroup): Promise<void> {
    for (const { file, text } of sources) {
      if (typeof text !== "string" || (await readText(file as string, MAX_DEFINITION_BYTES)) === text) continue;
      throw new FileLeft("A source of its project changed after it was read. Run the command again.");
    }
    if (files.some(({ file }) => stampOf(file) !== this.#stamps.get(file))) throw new FileLeft(CHANGED);
  }

  async #printPatch(group: FileGroup): Promise<void> {
    const patches: string[][] = [];
    for (const edit of group.files) patches.push(await patchOf(edit));
    await this.#refuseChanged(group);
    for (const lines of patches) this.#request.onPatch(lines);
    for (const { file } of group.files.filter((each) => patchedPath(each.file).startsWith("../"))) {
      this.#monitor.onWarning(`${file} lies outside the working folder, so "git apply" will refuse its patch.`);
    }
  }

  async #deliver(group: FileGroup): Promise<void> {
    this.#monitor.signal.throwIfAborted();
    try {
      await (this.#request.write
        ? replaceFiles(group.files, () => this.#refuseChanged(group))
        : this.#printPatch(group));
      this.#result.edits += group.edits;
      this.#result.files += group.files.length;
    } catch (error) {
      if (!(error instanceof FileLeft) && !(error as NodeJS.ErrnoException).syscall) throw error;
      const reason = error instanceof FileLeft ? error.message : `It cannot be edited: ${describeSystemError(error)}.`;
      for (const { file } of group.files) this.#leave({ file, reason });
    }
  }
}

/** Runs codemods on files and folders, with the same proof as a plan. It gives a patch, or edits them in place. */
export function fixFiles(request: FixRequest, monitor: Monitor): Promise<FixResult> {
  return new FileFixer(request, monitor).run();
}
