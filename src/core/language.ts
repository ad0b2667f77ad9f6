import type { AccountFacts, Context } from "./context.ts";
import type { References } from "./context-lookup.ts";
import type { Kind, StoredText, Unit } from "./definition.ts";
import type { Span } from "./edit.ts";
import type { FileForm } from "./file-form.ts";
import type { Identity, Location } from "./finding.ts";
import type { JsonObject } from "./json.ts";
import type { Mentions } from "./mentions.ts";
import type { PlacedPreview } from "./preview.ts";
import type { Unreadable } from "./unreadable.ts";

/** One stored text, as read: a version of a Flow or Agent, or an ABL source. A language adds what else it needs. */
export interface Source<Document = unknown> {
  readonly owner: Identity;
  /** As it was read, before any edit. */
  readonly text: StoredText;
  /** What the rules are run on. An unreadable text has none. */
  readonly documents: readonly Document[];
  readonly unreadable?: Unreadable;
  /** Why part of a readable text was passed over, with the cure. Every rule is then undecided, and nothing is edited. */
  readonly unread?: string;
  /** Read so that rules can look across the unit, but not itself reported on. */
  readonly contextOnly?: boolean;
}

/** A unit as read. Each version lists the sources that are checked and changed together, in the same order. */
export interface Reading<S extends Source = Source> {
  readonly draft: readonly S[];
  /** Absent when nothing is published. It is the draft itself when the two are the same. */
  readonly published?: readonly S[];
  /** The context that came with the unit, and why any of it could not be read. */
  readonly facts?: AccountFacts;
  readonly gaps?: Context["gaps"];
}

export interface Placement {
  readonly location: Location;
  /** Names the step or block in a way that outlasts edits around it. Fingerprints hold it. */
  readonly anchor: string;
  /** Added to the problem's own. */
  readonly details?: JsonObject;
}

export interface NamedModel<Site = unknown> {
  /** Null for one that is chosen at run time, which may be any. */
  readonly model: string | null;
  readonly site: Site;
  /** Only the name of its key suggests a model, so it may be the customer's data. */
  readonly isGuess?: boolean;
}

/** A model that a definition uses through a Skill, which no codemod edits. */
export interface SkillModel extends Omit<NamedModel, "site"> {
  /** The model is null because the Skill could not be read. */
  readonly isUnread?: boolean;
}

export interface Editor<S extends Source = Source, Edit = unknown> {
  /** Why no edit to these sources is safe, if none is. */
  obstacle(sources: readonly S[]): string | undefined;
  /** Takes a list of edits per source, and reads the result. Throws if it cannot be read. */
  apply(sources: readonly S[], edits: readonly (readonly Edit[])[]): S[];
  /** The spans that make the edits in a stored text. */
  spans(text: string, edits: readonly Edit[]): Span[];
  /** Whether the text reads as exactly this source. */
  readsAs(text: string, source: S): boolean;
  /** Whether two texts surely mean the same, however they are spelled. */
  isSame(one: StoredText, other: StoredText): boolean;
  preview(source: S, edits: readonly Edit[]): PlacedPreview[];
}

/** All that differs between Runtype and ABL. `Site` is the part of a problem that says where it is. */
export interface Language<U extends Unit = Unit, S extends Source = Source, Site = unknown, Edit = unknown> {
  readonly kinds: readonly Kind[];
  /** Recognises its definitions in files. */
  readonly files: FileForm;
  /** Never throws: a text that cannot be read gives an unreadable source. */
  read(unit: U): Reading<S>;
  /** The context rows that either version names. */
  wants(reading: Reading<S>): References;
  /** With no site, the place of the source as a whole. */
  locate(source: S, site?: Site): Placement;
  uses(document: S["documents"][number]): NamedModel<Site>[];
  usesThroughSkills?(document: S["documents"][number], context: Pick<Context, "skills" | "gaps">): SkillModel[];
  /** Every text, model and tool, each with its place. */
  mentions(document: S["documents"][number]): Mentions<Site>;
  /** Why publishing this text as a new version would do harm, if it would. A language with no versions has none. */
  obstacleToPublishing?(source: S): string | undefined;
  readonly editor: Editor<S, Edit>;
}
