/// <reference lib="esnext.disposable" preserve="true" />
import { MarrowError } from "./runtime.js";

type Kind = "atlas" | "rig" | "skin" | "world" | "draw list";

/** Owns memory that the garbage collector cannot see. Once it is disposed of, using it throws. */
export abstract class Resource implements Disposable {
  #address: number;
  readonly #kind: Kind;
  readonly #destroy: (address: number) => void;

  /** @internal */
  protected constructor(kind: Kind, address: number, destroy: (address: number) => void) {
    this.#kind = kind;
    this.#address = address;
    this.#destroy = destroy;
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  /** Doing it again does nothing. */
  dispose(): void {
    const address = this.#address;
    this.#address = 0;
    if (address !== 0) this.#destroy(address);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal The handle in C. It checks the kind, since a handle of the wrong kind would corrupt memory. */
  static addressOf(resource: Resource, kind: Kind): number {
    if (!(resource instanceof Resource) || resource.#kind !== kind) throw new TypeError(`expected a Marrow ${kind}`);
    if (resource.#address === 0) throw new MarrowError("disposed", `this ${kind} has been disposed of`);
    return resource.#address;
  }
}
