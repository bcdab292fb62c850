// The host supplies these modules at run time.

declare module "openclaw/plugin-sdk/embedding-providers" {
  export function getEmbeddingProvider(
    id: string,
    config: unknown,
  ):
    | {
        defaultModel?: string;
        create(options: object): Promise<{ provider: import("./types.js").HostEmbedder | null }>;
      }
    | undefined;
}

declare module "openclaw/plugin-sdk/session-transcript-runtime" {
  export const readSessionTranscriptVisibleMessageDelta:
    | ((request: import("./types.js").PageRequest) => Promise<unknown>)
    | undefined;
}

declare module "openclaw/plugin-sdk/session-store-runtime" {
  export function loadTranscriptEventsSync(session: object): ({ type?: string } | null)[];
}
