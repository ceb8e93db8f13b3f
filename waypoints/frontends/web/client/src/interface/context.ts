// What every part of the interface can reach.
import { createContext } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";

import type { Game } from "../game";
import { required } from "../manifest";
import type { ItemPictures } from "../scene/item-pictures";

export interface Surround {
  game: Game;
  items: ItemPictures;
  /** Translates one of `Words` in `waypoints/core/interface_text.py`. */
  say: (word: string) => string;
  /** Each is called after every frame. */
  afterFrames: Set<() => void>;
  isInAHeadset: boolean;
}

export const Context = createContext<Surround | undefined>(undefined);

export function useSurround(): Surround {
  return required(useContext(Context), "interface");
}

/** For what moves too often to be rendered again each time. */
export function useFrame(update: () => void): void {
  const { afterFrames } = useSurround();
  useLayoutEffect(() => {
    afterFrames.add(update);
    update();
    return () => void afterFrames.delete(update);
  });
}
