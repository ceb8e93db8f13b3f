// Finds things in the outline, by their addresses, their names or their lines.
import type { Address, Place, Thing } from "./types";

export const MACHINES = ["machine", "conversation", "cutscene"];

export function keyOf({ file, path }: Address): string {
  return [file, ...path].join("\n").toLowerCase();
}

export function addressOf({ file, path }: Address): Address {
  return { file, path };
}

export function parentOf({ file, path }: Address): Address {
  return { file, path: path.slice(0, -2) };
}

export function childOf({ file, path }: Address, section: string, name: string): Address {
  return { file, path: [...path, section, name] };
}

export function bareName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function titleOf(thing: Thing): string {
  return thing.path.at(-1) ?? (thing.name || "Game");
}

export class Index {
  private byAddress = new Map<string, Thing>();
  private byName = new Map<string, Thing>();
  private inside = new Map<string, Thing[]>();

  constructor(readonly all: Thing[]) {
    for (const thing of all) {
      this.byAddress.set(keyOf(thing), thing);
      this.byName.set(`${MACHINES.includes(thing.kind) ? "machine" : thing.kind}/${thing.name}`, thing);
      const parent = thing.path.length ? keyOf(parentOf(thing)) : "";
      this.inside.set(parent, this.inside.get(parent) ?? []);
      this.inside.get(parent)?.push(thing);
    }
  }

  at(address: Address | undefined): Thing | undefined {
    return address && this.byAddress.get(keyOf(address));
  }

  /** As in "object/hall/bell". */
  named(kindAndName: string): Thing | undefined {
    return this.byName.get(kindAndName);
  }

  childrenOf(address: Address | undefined): Thing[] {
    return this.inside.get(address ? keyOf(address) : "") ?? [];
  }

  /** The thing itself, and then each that it is inside. */
  lineage(address: Address | undefined): Thing[] {
    if (!address) return [];
    const own = this.at(address);
    return [...(own ? [own] : []), ...(address.path.length ? this.lineage(parentOf(address)) : [])];
  }

  statesOf(machine: Address): Thing[] {
    return this.childrenOf(machine).flatMap((state) => [state, ...this.statesOf(state)]);
  }

  /** The innermost thing that is written on a line. */
  around({ file, line }: Place): Thing | undefined {
    return this.all.findLast(
      (it) =>
        it.file === file && (!it.path.length || (it.lines && it.lines[0] <= line && line <= it.lines[1])),
    );
  }

  /** The wanted name, or else that with the first number that is free. */
  unusedName(kind: string, scene: string, wanted: string): string {
    const isTaken = (name: string) => this.byName.has([kind, scene, name].filter(Boolean).join("/"));
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : `${wanted}_${number}`;
      if (!isTaken(name)) return name;
    }
  }
}
