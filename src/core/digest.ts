import { hash } from "node:crypto";

/** The part of a SHA-256 in hex that `digestOf` keeps. */
export function shortened(sha256: string): string {
  return sha256.slice(0, 16);
}

/** A short stand-in for a value, by which a later run can tell whether it has changed. */
export function digestOf(value: unknown): string {
  return shortened(hash("sha256", typeof value === "string" ? value : JSON.stringify(value)));
}

/** 132 bits, so that nobody can write two texts with one digest. */
export function strongDigest(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 22);
}
