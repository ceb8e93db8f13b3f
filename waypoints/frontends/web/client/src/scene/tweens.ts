// Works out the in-between values of an offset, a tint or a fade, by the game's clock.
import type { Channels, Glide } from "../messages";
import { eased } from "./geometry";

export class Tweens {
  now = 0;
  isPlayerMoving = false;
  /** By object, with "" for the screen: where each channel ends up. */
  readonly channels = new Map<string, Channels>();
  readonly clipsBegan = new Map<string, number>();
  private running = new Map<string, Glide>();

  start(glide: Glide): void {
    const key = `${glide.subject} ${glide.channel}`;
    if (glide.channel === "clip") {
      this.clipsBegan.set(glide.subject, glide.time);
    } else if (glide.milliseconds) {
      const earlier = "stands_at" in glide ? undefined : this.running.get(key);
      this.running.set(key, { ...glide, before: earlier ? between(earlier, glide.time) : glide.before });
    } else {
      this.running.delete(key);
    }
  }

  value(subject: string, channel: string): readonly number[] | undefined {
    const final = this.channels.get(subject)?.[channel] as number[] | undefined;
    const glide = this.running.get(`${subject} ${channel}`);
    // A reset or an undo may have changed where it ends up.
    if (glide && glide.value.join() === final?.join()) return between(glide, this.now);
    return final?.length ? final : undefined;
  }

  /** The subjects whose values have moved on. */
  advance(): Set<string> {
    const subjects = new Set([...this.running.values()].map((glide) => glide.subject));
    for (const [key, glide] of this.running) if (shareOf(glide, this.now) >= 1) this.running.delete(key);
    return subjects;
  }
}

function shareOf(glide: Glide, time: number): number {
  return ((glide.stands_at ?? time) - glide.time) / glide.milliseconds;
}

function between(glide: Glide, time: number): number[] {
  const isColor = glide.channel === "tint" || glide.channel === "fade";
  const untouched = isColor ? [...glide.value.slice(0, 3), 0] : [+(glide.channel === "shader/opacity")];
  const [before, share] = [glide.before?.length ? glide.before : untouched, eased(shareOf(glide, time))];
  return glide.value.map((end, at) => (before[at] ?? 0) * (1 - share) + end * share);
}
