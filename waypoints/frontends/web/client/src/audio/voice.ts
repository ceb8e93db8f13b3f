// Plays one sound, at a loudness and from a place that may both change.
import type { Vector3 } from "three";

import type { Group, Playing } from "../messages";

/** Nearer than this, a sound is at its full volume. */
const NEAR_METRES = 2.5;
/** A sudden change of gain would click. */
const SECONDS_TO_GLIDE = 0.015;
/** An MP3's encoder puts so many samples of silence first, which not every browser leaves out. */
const ENCODER_DELAY = 1105 / 44_100;

/** A short sound is decoded whole, so that it starts at once and loops without a gap. A long one is streamed. */
export type Recording = { seconds: number } & ({ buffer: AudioBuffer } | { url: string });

/** Follows a quarter of a sine, so that a cross-fade keeps the same power throughout. */
class Fade {
  left: number;

  constructor(
    private start: number,
    readonly end: number,
    private seconds: number,
  ) {
    this.left = seconds;
  }

  get volume(): number {
    if (this.left <= 0) return this.end;
    const angle = ((this.left / this.seconds) * Math.PI) / 2;
    const { start, end } = this;
    return end > start ? start + (end - start) * Math.cos(angle) : end + (start - end) * Math.sin(angle);
  }
}

export class Voice {
  readonly file: string;
  readonly at: string;
  group: Group;
  isLeaving = false;
  isOver = false;
  private fade: Fade;
  private recording?: Recording;
  private playing?: { gain: GainNode; panner?: PannerNode; stop(): number };

  /** It starts at an `update`, once its recording has come. `position` and `fade` are in seconds. */
  constructor(
    private context: AudioContext,
    recording: Promise<Recording>,
    cue: Playing,
    readonly loops: boolean,
    private position: number,
    fade: number,
  ) {
    ({ file: this.file, at: this.at, group: this.group } = cue);
    this.fade = new Fade(0, cue.volume, fade);
    recording.then(
      (loaded) => (this.recording = loaded),
      (error: unknown) => {
        console.warn(`${this.file} cannot be played.`, error);
        this.close();
      },
    );
  }

  fadeTo(volume: number, seconds: number): void {
    if (this.isLeaving || volume !== this.fade.end) this.fade = new Fade(this.fade.volume, volume, seconds);
    this.isLeaving = false;
  }

  /** A fade out that is under way can be hastened, but not put off. */
  fadeOut(seconds: number): void {
    if (!seconds || !this.fade.volume) this.close();
    else if (!this.isLeaving || seconds < this.fade.left) this.fade = new Fade(this.fade.volume, 0, seconds);
    this.isLeaving = true;
  }

  /** The next `update` resumes it. */
  pause(): void {
    this.playing?.gain.gain.setTargetAtTime(0, this.context.currentTime, SECONDS_TO_GLIDE);
    this.position = this.playing?.stop() ?? this.position;
    this.playing = undefined;
  }

  close(): void {
    this.pause();
    this.isOver = true;
  }

  update(elapsed: number, gain: number, place?: Vector3): void {
    this.fade.left -= elapsed;
    if (this.isLeaving && this.fade.left <= 0) this.close();
    if (this.isOver) return;
    if (!this.recording || this.context.state !== "running") {
      this.position += elapsed; // One that comes late joins in where it should be by then.
      return;
    }
    const volume = gain * this.fade.volume;
    const playing = (this.playing ??= this.start(this.recording, volume, place !== undefined));
    playing.gain.gain.setTargetAtTime(volume, this.context.currentTime, SECONDS_TO_GLIDE);
    if (place && playing.panner) {
      const { positionX, positionY, positionZ } = playing.panner;
      [positionX.value, positionY.value, positionZ.value] = place.toArray();
    }
  }

  private start(recording: Recording, volume: number, isPlaced: boolean) {
    const { context, loops: loop } = this;
    const from = loop ? this.position % recording.seconds : this.position;
    const gain = new GainNode(context, { gain: from ? 0 : volume });
    const panner = isPlaced
      ? new PannerNode(context, { refDistance: NEAR_METRES, channelCount: 1 })
      : undefined;
    (panner ? gain.connect(panner) : gain).connect(context.destination);
    const end = () => this.close();
    if ("url" in recording) {
      const element = Object.assign(new Audio(recording.url), { loop, currentTime: from, onended: end });
      context.createMediaElementSource(element).connect(gain);
      element.play().catch(console.warn);
      const stop = () => {
        element.pause();
        return element.currentTime;
      };
      return { gain, panner, stop };
    }
    const { buffer, seconds } = recording;
    const loopStart = Math.min(Math.max(buffer.duration - seconds, 0), ENCODER_DELAY);
    const source = new AudioBufferSourceNode(context, {
      buffer,
      loop,
      loopStart,
      loopEnd: loopStart + seconds,
    });
    const began = context.currentTime - from;
    source.connect(gain);
    source.onended = end;
    source.start(0, loopStart + from);
    const stop = () => {
      source.onended = null;
      source.stop(context.currentTime + 6 * SECONDS_TO_GLIDE);
      return context.currentTime - began;
    };
    return { gain, panner, stop };
  }
}
