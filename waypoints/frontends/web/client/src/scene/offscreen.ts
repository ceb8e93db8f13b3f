import { Color, type WebGLRenderer, type WebGLRenderTarget } from "three";

/** Draws into a target, and leaves the renderer as it was, even in the middle of a headset's frame. */
export function drawInto(renderer: WebGLRenderer, target: WebGLRenderTarget, draw: () => void): void {
  const [before, usedXr] = [renderer.getRenderTarget(), renderer.xr.enabled];
  const [color, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
  renderer.xr.enabled = false;
  renderer.setRenderTarget(target);
  draw();
  renderer.setRenderTarget(before);
  renderer.setClearColor(color, alpha);
  renderer.xr.enabled = usedXr;
}
