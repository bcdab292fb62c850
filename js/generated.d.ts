// Generated from the Rust core by `npm run build`.

export type Config = {
  /** Put what is relevant from memory before each prompt. */
  autoRecall?: boolean;
  /** The most entries in one recall block. */
  recallLimit?: number;
  /** The least score, from 0 to 1, at which a prompt gets a recall block. Raise it for more silence. */
  recallThreshold?: number;
  recall?: {
    /** The size of the recall block, in tokens of about four characters. */
    maxTokens?: number;
    /** How long a reply may wait for recall, in milliseconds. */
    deadlineMs?: number;
  };
  /** Store what people and the assistant say. `false` is short for `{ "enabled": false }`. */
  autoCapture?: boolean | {
    /** Whether turns are stored. Tools can store memories either way. */
    enabled?: boolean;
    /** `off` switches capture off. */
    tier?: "off" | "conservative" | "smart" | "aggressive";
    /** Your own case-insensitive regular expressions; what they match becomes `[REDACTED]`. */
    blocklist?: Array<string>;
  };
  /** Channels where nothing is stored or recalled. An entry matches any part of a channel's name or chat id. */
  excludeChannels?: Array<string>;
  /** The project that tools use when the model names none. */
  defaultProject?: string;
  embeddings?: {
    /** `local` runs a model inside Keepsake, `host` uses the provider in the host's `memory.search`, `off` searches by keyword only. */
    provider?: "local" | "host" | "off";
    /** For `local`, a Hugging Face repository with an ONNX sentence model; the default is `Xenova/all-MiniLM-L6-v2`. For `host`, the provider's model. */
    model?: string;
    /** The model's file in that repository. */
    file?: string;
    /** The SHA-256 that this file must have. The default model's is built in. */
    sha256?: string;
    /** A folder that holds the model and its `tokenizer.json`. With it nothing is fetched. */
    modelDir?: string;
    /** Where fetched models are kept. The default is `keepsake/models` in the user's cache folder. */
    cacheDir?: string;
    /** Where models are fetched from. */
    baseUrl?: string;
    /** How the model's tokens become one vector. */
    pooling?: "mean" | "cls";
    /** Put before each query, for models that ask for it, such as `query: `. */
    queryPrefix?: string;
    /** Put before each stored text. */
    documentPrefix?: string;
  };
  extraction?: {
    /** Have the host's language model read messages for facts too. The rules always do. */
    llm?: boolean;
    /** The most tokens a day that this may cost. */
    dailyTokens?: number;
    /** Also take entities and their relations from the assistant's messages. */
    assistantEntities?: boolean;
  };
  dream?: {
    /** Consolidate memories when all three thresholds have been passed. */
    enabled?: boolean;
    /** Hours since the last consolidation. */
    minHours?: number;
    /** Sessions in which a person has spoken since then. */
    minSessions?: number;
    /** New memories since then. */
    minMemories?: number;
  };
  retention?: {
    /** Days for which a fact is kept as history once it is no longer current. */
    supersededDays?: number;
    /** Erase messages that are older than this many days. Their facts stay. By default all are kept. */
    messageDays?: number;
    /** Keep only this many of the newest messages of each session. By default all are kept. */
    messagesPerSession?: number;
  };
  redaction?: {
    /** Take secrets out of the host's transcript. Keepsake's own store is screened either way. */
    transcript?: boolean;
    /** Take secrets out of replies that go to a channel. */
    outgoing?: boolean;
  };
  /** An IANA name such as `Pacific/Auckland`. The default is the host's `userTimezone`, else the machine's. */
  timeZone?: string;
  /** Minutes without activity after which a session is closed. */
  sessionTimeoutMinutes?: number;
  /** Minutes between looks for idle sessions. */
  sessionCleanupIntervalMinutes?: number;
  /** How many lines `/memory-logs` keeps. */
  maxLogEntries?: number;
};

export type Caller = {
  /** The agent whose memory this is; `main` if left out. */
  agent?: string;
  channel?: string;
  /** The channel's id for the person. */
  sender?: string | number;
  owner?: boolean;
  /** The channel's id for the group, if this is one. */
  group?: string | number | boolean;
};

export type ObserveInput = {
  /** Any name for the chat. */
  session: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
  messages: Array<{
    /** Unique within the session. The same id again changes nothing. */
    id: string | number;
    role: "user" | "assistant" | "system" | "tool";
    /** A display name. */
    speaker?: string;
    /** ISO 8601. The default is now. */
    time?: string | number;
    /** Required, except in a tool call or its result. */
    text?: string;
    /** The tools that an assistant's message calls. */
    toolCalls?: Array<{
      id: string;
      name: string;
      /** Any JSON. */
      arguments?: unknown;
    }>;
    /** The call that a tool's message answers. */
    toolCallId?: string;
    /** Leave no trace of it. */
    ephemeral?: boolean;
  }>;
};

export type SearchInput = {
  query: string;
  /** The most hits. The default is 10 for `search`, and `recallLimit` for `recall`. */
  limit?: number;
  /** ISO 8601: when the question is asked. The default is now. */
  now?: string | number;
  /** The chat that asks. */
  session?: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type FactsInput = {
  /** Also list what is no longer current. */
  history?: boolean;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type RecentInput = {
  session: string;
  maxTokens: number;
  /** ISO 8601: when the chat goes on. If given, a silence of four hours before it is a gap too. */
  now?: string | number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type SessionsInput = {
  /** 50 by default. */
  limit?: number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type ResumeSessionInput = {
  session: string;
  /** 8,000 by default. */
  maxTokens?: number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type DeleteSessionInput = {
  session: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type SetWorkingInput = {
  session: string;
  key: string;
  /** Any JSON but null. */
  value: unknown;
  /** How long it lasts. By default, as long as the session. */
  ttlSeconds?: number;
  /** ISO 8601, instead of `ttlSeconds`. */
  expiresAt?: string | number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type GetWorkingInput = {
  session: string;
  key: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type ListWorkingInput = {
  session: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type DeleteWorkingInput = {
  session: string;
  key: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type SetValueInput = {
  key: string;
  /** Any JSON but null. */
  value: unknown;
  /** By default, the one that the key has. */
  category?: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type GetValueInput = {
  key: string;
  /** Also give the values that the key had before. */
  history?: boolean;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type ListValuesInput = {
  /** Only those in this category. */
  category?: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type DeleteValueInput = {
  key: string;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};
