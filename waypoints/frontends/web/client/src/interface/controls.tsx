// The buttons, pictures and drags that the rest of the interface is made of.
import type { ButtonHTMLAttributes, ComponentChildren, HTMLAttributes } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { AGAIN } from "../game";
import { entry } from "../manifest";
import { useFrame, useSurround } from "./context";

type ButtonProps = Omit<ButtonHTMLAttributes, "name"> & {
  kind?: string;
  name: string;
  children: ComponentChildren;
};

/** Pressing it tells the presenter of a target. */
export function Button({ kind = "button", name, ...rest }: ButtonProps) {
  const { game } = useSurround();
  const press = (event: MouseEvent) =>
    game.press({ kind, name }, event.detail > 1 ? AGAIN : `${kind} ${name}`);
  return <PlainButton data-press={`${kind} ${name}`} onClick={press} {...rest} />;
}

export function PlainButton(props: ButtonHTMLAttributes) {
  // A mouse leaves the keyboard's focus where it is, or Enter would press the same button again.
  const keepFocus = (event: Event) => {
    event.preventDefault();
    window.focus();
  };
  return <button type="button" dir="auto" onMouseDown={keepFocus} {...props} />;
}

/** A list or a text that may be too long for its place. It marks its lower edge while there is more below. */
export function Scroller({ children, ...rest }: HTMLAttributes<HTMLDivElement>) {
  const box = useRef<HTMLDivElement>(null);
  useFrame(() => {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = box.current ?? {};
    box.current?.classList.toggle("goes-on", scrollTop + clientHeight < scrollHeight - 6);
  });
  return (
    <div ref={box} {...rest}>
      {children}
    </div>
  );
}

/** The address of one of the site's files, once it has come. */
export function useDownload(url: string | undefined): string | undefined {
  const { downloads } = useSurround().game.assets;
  const [found, setFound] = useState<[string, string]>();
  useEffect(() => {
    if (!url) return undefined;
    const address = downloads.blob(url).then((file) => URL.createObjectURL(file));
    void address.then((it) => setFound([url, it]));
    return () => void address.then((it) => URL.revokeObjectURL(it));
  }, [url, downloads]);
  return found && found[0] === url ? found[1] : undefined;
}

export function Picture({
  file,
  alt = "",
  ...rest
}: {
  file: string | null | undefined;
  alt?: string;
  class?: string;
}) {
  const picture = entry(useSurround().game.assets.manifest.pictures, file);
  const address = useDownload(picture?.url);
  if (!picture) return null;
  const [width, height] = picture.size;
  return <img src={address} alt={alt} width={width} height={height} draggable={false} {...rest} />;
}

/** `start` is given an element's box and where it is pressed. It returns what to call as the pointer moves. */
export function dragging(start: (box: DOMRect, x: number, y: number) => (x: number, y: number) => void) {
  const onPointerDown = (event: PointerEvent) => {
    const move = start(
      (event.currentTarget as HTMLElement).getBoundingClientRect(),
      event.clientX,
      event.clientY,
    );
    const over = new AbortController();
    addEventListener("pointermove", ({ clientX, clientY }) => move(clientX, clientY), over);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => over.abort(), over);
  };
  return { "data-drag": true, onPointerDown };
}

export function percent(x: number, y: number) {
  return { left: `${100 * x}%`, top: `${100 * y}%` };
}
