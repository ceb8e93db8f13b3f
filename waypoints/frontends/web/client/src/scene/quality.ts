// What each level of the picture quality setting turns on, and which level "automatic" is.
import type { Settings } from "../messages";

export interface Quality {
  shadowedLamps: number;
  lampPixels: number;
  sunPixels: number;
  probePixels: number;
  hasFineDetail: boolean;
  pixelRatio: number;
}

const LOW = {
  shadowedLamps: 0,
  lampPixels: 1,
  sunPixels: 1024,
  probePixels: 32,
  hasFineDetail: false,
  pixelRatio: 1,
};
const QUALITIES: Record<Exclude<Settings["quality"], "auto">, Quality> = {
  low: LOW,
  medium: {
    shadowedLamps: 4,
    lampPixels: 256,
    sunPixels: 2048,
    probePixels: 256,
    hasFineDetail: true,
    pixelRatio: 1.5,
  },
  high: {
    shadowedLamps: 8,
    lampPixels: 384,
    sunPixels: 3072,
    probePixels: 512,
    hasFineDetail: true,
    pixelRatio: 2,
  },
};
const FRAMES_JUDGED = 40;

/** Nothing says how fast a phone or a headset is. So the automatic level steps down while frames are slow. */
export class AutomaticQuality {
  private levels: Quality[];
  private frames: number[] = [];

  constructor(isSoftware: boolean, isMobile: boolean) {
    this.levels = Object.values(QUALITIES).slice(0, isSoftware ? 1 : isMobile ? 2 : 3);
  }

  of(setting: Settings["quality"]): Quality {
    return setting === "auto" ? (this.levels.at(-1) ?? LOW) : QUALITIES[setting];
  }

  /** Give it the length of each frame that follows one that was drawn. */
  note(seconds: number, longestWanted: number): void {
    if (this.frames.push(seconds) < FRAMES_JUDGED) return;
    const slow = this.frames.splice(0).filter((length) => length > longestWanted);
    if (slow.length > FRAMES_JUDGED / 2) this.levels.pop();
  }
}

export function isSoftware(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const names = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl && names ? String(gl.getParameter(names.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|softpipe|basic render/i.test(name);
}
