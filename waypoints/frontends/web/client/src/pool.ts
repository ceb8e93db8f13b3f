/** Loads each thing once, and lets go of those that are no longer wanted. */
export class Pool<T> {
  private entries = new Map<string, { promise: Promise<T>; value?: T }>();

  constructor(
    private make: (key: string) => Promise<T>,
    private dispose: (value: T) => void = () => undefined,
  ) {}

  load(key: string): Promise<T> {
    let entry = this.entries.get(key);
    if (!entry) {
      const created: { promise: Promise<T>; value?: T } = {
        promise: this.make(key).then((value) => (created.value = value)),
      };
      this.entries.set(key, (entry = created));
    }
    return entry.promise;
  }

  /** Returns it if it is ready, and otherwise sees that it is on its way. */
  get(key: string): T | undefined {
    void this.load(key);
    return this.entries.get(key)?.value;
  }

  keepOnly(keys: Iterable<string>): void {
    const kept = new Set(keys);
    for (const [key, { promise }] of this.entries) {
      if (!kept.has(key)) {
        this.entries.delete(key);
        void promise.then(this.dispose);
      }
    }
  }
}
