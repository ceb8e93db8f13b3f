// Starts and stops sounds as the presenter's changes say, and gives each its loudness and its place.
import type { Object3D, Vector3 } from "three";

import type { Downloads } from "../downloads";
import { entry, type Manifest, required } from "../manifest";
import type { Changes, Playing, State, Track } from "../messages";
import { Pool } from "../pool";
import { clamp } from "../scene/geometry";
import { type Recording, Voice } from "./voice";

const MAX_PLAYED_ONCE = 64;
const LONGEST_DECODED_SECONDS = 60;
/** Decoded sound takes about 400 kB a second. */
const SECONDS_KEPT = 240;
const LONGEST_FETCHED_AHEAD_SECONDS = 3;
const DUCKED_GAIN = 0.35;
const SECONDS_TO_LEAVE_THE_TITLE = 1;
// Music stays down for a moment after speech, so that it does not swell between two lines.
const [SECONDS_TO_DUCK, SECONDS_HELD, SECONDS_TO_RISE] = [0.25, 0.4, 0.8];

export class Mixer {
  private context = new AudioContext();
  private recordings = new Pool(
    (file) => this.load(file),
    (it) => {
      if ("url" in it) URL.revokeObjectURL(it.url);
    },
  );
  /** The files that have been played, the latest last. */
  private recent = new Set<string>();
  private voices: Voice[] = [];
  // What is listed stays in these after it has ended, so that it is not started again.
  private loops = new Map<string, Voice | undefined>();
  private tracks = new Map<string, Voice | undefined>();
  private titleMusic?: Voice;
  private fades = new Map<string, number>();
  private ducking = 0;
  private secondsSinceSpeech = SECONDS_HELD;

  constructor(
    private manifest: Manifest,
    private downloads: Downloads,
  ) {
    // A browser lets sound start only from a press.
    for (const type of ["pointerup", "click", "keydown"])
      addEventListener(type, () => void this.context.resume(), true);
    document.addEventListener(
      "visibilitychange",
      () => void (document.hidden ? this.context.suspend() : this.context.resume()),
    );
  }

  /** Has the short sounds ready, since a click that comes late is worse than none. */
  fetchAhead(): void {
    let left = SECONDS_KEPT / 2;
    for (const [file, { seconds }] of Object.entries(this.manifest.sounds)) {
      if (seconds <= LONGEST_FETCHED_AHEAD_SECONDS && (left -= seconds) > 0)
        this.recording(file).catch(console.warn);
    }
  }

  apply(changes: Changes): void {
    if (changes.is_new_play) {
      for (const voice of this.voices) voice.close();
      this.loops.clear();
      this.tracks.clear();
    }
    this.fades = new Map(changes.fades?.map(([file, milliseconds]) => [file, milliseconds / 1000]));
    for (const voice of this.voices) {
      if (changes.stopped_sounds?.includes(voice.file) && (voice.isLeaving || !voice.loops))
        this.fadeOut(voice);
    }
    for (const cue of changes.sounds?.slice(-MAX_PLAYED_ONCE) ?? []) this.add(cue, false);
    if (changes.sounds) {
      const listed = new Set(this.tracks.values());
      const effects = this.voices.filter((voice) => !voice.loops && !listed.has(voice));
      for (const voice of effects.slice(0, -MAX_PLAYED_ONCE)) voice.close();
    }
    if (changes.title_music !== undefined) {
      this.titleMusic?.fadeOut(SECONDS_TO_LEAVE_THE_TITLE);
      this.titleMusic = this.add({ file: changes.title_music, at: "", volume: 1, group: "music" }, true);
    }
    if (changes.loops) this.listLoops(changes.loops);
    if (changes.tracks) this.listTracks(changes.tracks);
  }

  /** `placeOf` says where an object is in the world. */
  update(
    elapsed: number,
    state: State,
    head: Object3D,
    placeOf: (name: string) => Vector3 | undefined,
  ): void {
    const { settings, is_paused: isPaused } = state;
    this.voices = this.voices.filter((voice) => !voice.isOver);
    const isSpeaking =
      this.voices.some((it) => it.group === "speech") || state.tracks.some((it) => it.is_speech);
    if (!isPaused) this.duck(elapsed, isSpeaking && settings.speech_volume > 0);
    for (const voice of this.voices) {
      if (isPaused && voice !== this.titleMusic) {
        voice.pause();
        continue;
      }
      const ducked = voice.group === "music" ? 1 - (1 - DUCKED_GAIN) * this.ducking : 1;
      // The listener stays where it is by default, which is as a camera sees, and the sounds move round it.
      const place = voice.at ? placeOf(voice.at) : undefined;
      voice.update(
        elapsed,
        settings.volume * settings[`${voice.group}_volume`] * ducked,
        place && head.worldToLocal(place),
      );
    }
  }

  private duck(elapsed: number, isSpeaking: boolean): void {
    this.secondsSinceSpeech = isSpeaking ? 0 : this.secondsSinceSpeech + elapsed;
    const step =
      this.secondsSinceSpeech < SECONDS_HELD ? elapsed / SECONDS_TO_DUCK : -elapsed / SECONDS_TO_RISE;
    this.ducking = clamp(this.ducking + step, 0, 1);
  }

  private listLoops(cues: Playing[]): void {
    const wanted = new Map(cues.map((cue) => [JSON.stringify([cue.file, cue.at]), cue]));
    this.dropUnlisted(this.loops, wanted);
    for (const [key, cue] of wanted) {
      // A loop that is wanted again while it dies away comes back from where it is.
      const isIt = (it: Voice) =>
        it.loops && !it.isOver && it !== this.titleMusic && it.file === cue.file && it.at === cue.at;
      const voice = this.voices.find(isIt);
      if (voice) {
        voice.fadeTo(cue.volume, this.fades.get(cue.file) ?? 0);
        voice.group = cue.group;
      }
      if (voice ?? !this.loops.has(key)) this.loops.set(key, voice ?? this.add(cue, true));
    }
  }

  private listTracks(tracks: Track[]): void {
    this.dropUnlisted(this.tracks, new Set(tracks.map((track) => track.id)));
    for (const track of tracks.filter(({ id }) => !this.tracks.has(id))) {
      this.tracks.set(
        track.id,
        this.add({ ...track, group: track.is_speech ? "speech" : "effects" }, false, track.offset / 1000),
      );
    }
  }

  private dropUnlisted(listed: Map<string, Voice | undefined>, wanted: { has(key: string): boolean }): void {
    for (const [key, voice] of listed) {
      if (wanted.has(key)) continue;
      listed.delete(key);
      if (voice) this.fadeOut(voice);
    }
  }

  private fadeOut(voice: Voice): void {
    voice.fadeOut(this.fades.get(voice.file) ?? 0);
  }

  /** A video plays its own sound, and a save may name a file that the game has lost. */
  private add(cue: Playing, loops: boolean, offset = 0): Voice | undefined {
    if (!entry(this.manifest.sounds, cue.file)) return undefined;
    const voice = new Voice(
      this.context,
      this.recording(cue.file),
      cue,
      loops,
      offset,
      this.fades.get(cue.file) ?? 0,
    );
    this.voices.push(voice);
    return voice;
  }

  private recording(file: string): Promise<Recording> {
    this.recent.delete(file);
    this.recent.add(file);
    let left = SECONDS_KEPT;
    const kept = [...this.recent]
      .reverse()
      .filter((it) => (left -= entry(this.manifest.sounds, it)?.seconds ?? 0) > 0);
    this.recordings.keepOnly([file, ...kept, ...this.voices.map((voice) => voice.file)]);
    return this.recordings.load(file);
  }

  private async load(file: string): Promise<Recording> {
    const { url, seconds } = required(entry(this.manifest.sounds, file), file);
    const data = await this.downloads.bytes(url);
    // A plain host may not serve parts of a file, and only a blob can then be sought in.
    if (seconds > LONGEST_DECODED_SECONDS)
      return { seconds, url: URL.createObjectURL(new Blob([data], { type: "audio/mpeg" })) };
    return { seconds, buffer: await this.context.decodeAudioData(data) };
  }
}
