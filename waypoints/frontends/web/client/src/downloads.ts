// Fetches the site's files. A download that fails waits to be tried again, so no caller has to handle that.

export class Downloads {
  private waiting: (() => void)[] = [];

  /** `onChange` is called whenever `hasFailed` may have changed. */
  constructor(private onChange: () => void) {
    addEventListener("online", () => this.retry());
  }

  get hasFailed(): boolean {
    return this.waiting.length > 0;
  }

  retry(): void {
    for (const resume of this.waiting.splice(0)) resume();
    this.onChange();
  }

  /** `progress` is given the number of bytes so far. */
  async blob(url: string, progress?: (bytes: number) => void): Promise<Blob> {
    for (;;) {
      try {
        return await fetchWhole(url, progress);
      } catch (error) {
        console.warn(error);
        await new Promise<void>((resume) => {
          this.waiting.push(resume);
          this.onChange();
        });
      }
    }
  }

  async bytes(url: string, progress?: (bytes: number) => void): Promise<ArrayBuffer> {
    return (await this.blob(url, progress)).arrayBuffer();
  }

  async json<T>(url: string): Promise<T> {
    return JSON.parse(await (await this.blob(url)).text()) as T;
  }
}

async function fetchWhole(url: string, progress?: (bytes: number) => void): Promise<Blob> {
  const response = await fetch(url);
  // Some hosts answer for a missing file with a page of their own.
  if (!response.ok || !response.body || response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`${url} was not found: ${response.status}`);
  }
  if (!progress) return response.blob();
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      progress((bytes += chunk.length));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob();
}
