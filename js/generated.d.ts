// Generated from the Rust core by `npm run build`.

export type Config = {
  /** Put what is relevant from memory before each prompt. */
  autoRecall?: boolean;
  /** The most entries in one recall block. */
  recallLimit?: number;
  /** The least score of an entry in a recall block: its chance, from 0 to 1, of being useful. Raise it for smaller blocks and more silence. */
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
    /** How readily what is said becomes a fact. `off` switches capture off. */
    tier?: "off" | "conservative" | "smart" | "aggressive";
    /** Ask the user about the first this many facts that are captured, in each memory. */
    confirmFirst?: number;
    categories?: {
      /** Capture sentences that held a secret. The secret itself is never kept. */
      credentials?: boolean;
      /** Capture likes, opinions and preferred styles. */
      preferences?: boolean;
      /** Capture what is said of software, servers and projects. */
      technical?: boolean;
      /** Capture who someone is: name, home, work, family, health, money and contact details. */
      personal?: boolean;
    };
    /** Your own case-insensitive regular expressions; what they match becomes `[REDACTED]`. */
    blocklist?: Array<string>;
    /** No effect. Messages are kept whole; recall quotes the relevant passage. */
    maxMessageLength?: unknown;
    /** No effect. Messages are kept whole; recall quotes the relevant passage. */
    stripLargeCodeBlocks?: unknown;
  };
  saliency?: {
    /** Do not capture messages with fewer characters than this. A Chinese, Japanese or Korean one counts as four. */
    minContentLength?: number;
    /** Do not capture messages that match one of these case-insensitive regular expressions. */
    noisePatterns?: Array<string>;
  };
  namespace?: {
    /** With `inherit` a subagent reads its requester's memory, with `isolate` none. `skip` also leaves its outcome unnoted. */
    subagentPolicy?: "inherit" | "isolate" | "skip";
    /** No effect. Each agent always has a memory of its own. */
    isolateAgents?: unknown;
  };
  /** The ids of the agents for which Keepsake is on. Without any, it is on for all. */
  agents?: Array<string>;
  /** Channels where nothing is stored or recalled. An entry matches any part of a channel's name, a chat's id or `channel:id`, and takes in a channel's threads. */
  excludeChannels?: Array<string>;
  /** The project that tools use when the model names none. */
  defaultProject?: string;
  /** The groups of tools to offer, separated by commas: `memory`, `entity`, `agent`, `session`, `decision`, `pattern`, `project`, `health`, `v2`. The default is `all`. */
  enabledTools?: string;
  /** A MemoryRelay key, or a reference to a secret of the host's. With it, memories are synced with that service. */
  apiKey?: string | object;
  /** The service's address. The default is `https://api.memoryrelay.net`. */
  apiUrl?: string;
  /** The agent's name or id at the service. */
  agentId?: string;
  sync?: {
    /** Minutes between looks at what other clients wrote. The default is 5. */
    intervalMinutes?: number;
    /** The most requests to the service in any minute. */
    requestsPerMinute?: number;
    /** The most requests to the service in any 24 hours. */
    requestsPerDay?: number;
    /** The agent here whose owner gets what other clients wrote. */
    agent?: string;
  };
  localCache?: {
    /** MemoryRelay's name for `sync.intervalMinutes`, which wins if both are set. */
    syncIntervalMinutes?: number;
    /** No effect. The local store is the original and not a cache; see `retention`. */
    enabled?: unknown;
    /** No effect. The local store is the original and not a cache; see `retention`. */
    maxLocalMemories?: unknown;
    ttl?: {
      /** No effect. The local store is the original and not a cache; see `retention`. */
      hot?: unknown;
      /** No effect. The local store is the original and not a cache; see `retention`. */
      warm?: unknown;
      /** No effect. The local store is the original and not a cache; see `retention`. */
      cold?: unknown;
    };
    /** No effect. The store is in the host's state folder. */
    dbPath?: unknown;
    vectorSearch?: {
      /** No effect. See `embeddings.provider`. */
      enabled?: unknown;
      /** No effect. See `embeddings.provider`. */
      provider?: unknown;
    };
  };
  embeddings?: {
    /** `local` runs a model inside Keepsake, `host` uses the provider in the host's `memory.search`, `off` searches by keyword only. */
    provider?: "local" | "host" | "off";
    /** For `local`, a Hugging Face repository with a sentence model. Unset, it is `Xenova/all-MiniLM-L6-v2` until a real share of what people write is not English, and then `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2`. Name either to fix the choice. For `host`, the provider's model. */
    model?: string;
    /** The model's file in that repository. Unset, it is `onnx/model.onnx`, or else `model.safetensors`. */
    file?: string;
    /** The SHA-256 that this file must have. Those of the two models above are built in. */
    sha256?: string;
    /** A folder that holds the model, its `tokenizer.json` and, for safetensors, its `config.json`. With it nothing is fetched. */
    modelDir?: string;
    /** Where fetched models are kept. The default is `keepsake/models` in the user's cache folder. */
    cacheDir?: string;
    /** Where models are fetched from. `HF_ENDPOINT` takes the place of the default. */
    baseUrl?: string;
    /** How the model's tokens become one vector. */
    pooling?: "mean" | "cls";
    /** Put before each query, for models that ask for it, such as `query: `. */
    queryPrefix?: string;
    /** Put before each stored text. */
    documentPrefix?: string;
  };
  extraction?: {
    /** Have the host's language model find facts and keep them current. Without it there are only the rules. */
    llm?: boolean;
    /** The most tokens a day that this may cost. */
    dailyTokens?: number;
    /** Also take entities and their relations from the assistant's messages. */
    assistantEntities?: boolean;
  };
  agenda?: {
    /** Tell the owner's heartbeat what is due within a day, once for each item, so that it can remind them. */
    heartbeat?: boolean;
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
  storage?: {
    /** A `postgres://` URL, or a reference to a secret of the host's. Without it the store is a SQLite file. */
    url?: string | object;
    /** The PostgreSQL schema that holds the tables: lower-case letters, digits and `_`. */
    schema?: string;
    /** The most connections of one gateway. One writes and the others read; a third also does background work. Even with 1, a second is opened to read during a write. */
    poolSize?: number;
    /** How long one statement may take, in milliseconds. */
    statementTimeoutMs?: number;
    /** How long connecting may take, in milliseconds. */
    connectTimeoutMs?: number;
    tls?: {
      /** As libpq's `sslmode`. The default is the URL's; else `verify-full` if a file is named, else `prefer`. */
      mode?: "disable" | "allow" | "prefer" | "require" | "verify-ca" | "verify-full";
      /** A PEM file with the authority that signed the server's certificate, or `system` for those that this machine trusts. */
      caFile?: string;
      /** A PEM file with this client's certificate. */
      certFile?: string;
      /** A PEM file with this client's key. */
      keyFile?: string;
    };
  };
  backups?: {
    /** How many daily backups of a SQLite store are kept in its folder. With 0, none is begun. */
    keep?: number;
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
  /** Write every line of `/memory-logs` to the host's log too, not only the failures. */
  debug?: boolean;
  dailyStats?: {
    /** Whether the method `memoryrelay.heartbeat` gives a summary in the morning and in the evening. */
    enabled?: boolean;
    /** When the first falls due, in `timeZone`. */
    morningTime?: string;
    /** When the second does. */
    eveningTime?: string;
  };
  /** No effect. What was said is never logged. */
  verbose?: unknown;
  /** No effect. With `debug`, log lines go to the host's log. */
  logFile?: unknown;
  /** No effect. Every chat has a session. */
  autoSessions?: unknown;
  /** No effect. Sessions end by `sessionTimeoutMinutes`, and are kept. */
  maxSessionAgeHours?: unknown;
  /** No effect. Sessions end by `sessionTimeoutMinutes`, and are kept. */
  idleTimeoutMinutes?: unknown;
  /** No effect. Sessions end by `sessionTimeoutMinutes`, and are kept. */
  maxSessions?: unknown;
  /** No effect. The local store has no quota. */
  warnAtPercent?: unknown;
  /** No effect. The local store has no quota. */
  criticalAtPercent?: unknown;
  ranking?: {
    /** No effect. Ranking has weights of its own. */
    freshnessBoost?: unknown;
    /** No effect. Ranking has weights of its own. */
    freshnessWindowHours?: unknown;
    /** No effect. Ranking has weights of its own. */
    importanceBoost?: unknown;
    /** No effect. Ranking has weights of its own. */
    tierBoost?: unknown;
  };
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

export type ProfileInput = {
  /** ISO 8601: the time at which it should hold. The default is now. */
  now?: string | number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type AgendaInput = {
  /** `list` by default. */
  action?: "list" | "add" | "change" | "done" | "cancel" | "reopen";
  /** The item to change. */
  id?: string;
  /** What it is, as a sentence that stands alone. */
  text?: string;
  /** YYYY-MM-DD, or words such as "next week". The days to list, the item's day, or the one day of a recurring item that is done or cancelled. */
  date?: string;
  /** The last day to list. */
  to?: string;
  /** HH:MM, in the user's time zone. */
  time?: string;
  /** `daily`, `weekly`, `fortnightly`, `monthly`, `yearly`, or weekdays such as `mon,thu`. */
  repeats?: string;
  /** A list such as `shopping`, to add to or to show. */
  list?: string;
  /** A task stays open until it is done. By default, what has a time or repeats is an event. */
  kind?: "task" | "event";
  /** Also list what was done, cancelled or moved away. */
  history?: boolean;
  /** ISO 8601: the time from which days are counted. The default is now. */
  now?: string | number;
  /** Who is speaking, as the host reports it. */
  caller?: Caller;
};

export type ForgetInput = {
  /** Of memories, messages, entities or candidates. */
  ids?: Array<string>;
  /** Words to find one fact or sentence by. Beside one id, they say which of its sentences. */
  query?: string;
  /** All that was said of this person or topic. */
  about?: string;
  /** All of this session, by its name or its id, or of the conversation around a message, by its id. */
  conversation?: string;
  /** All from these days: `yesterday`, `March 2026`, `2026-03-02 to 2026-03-08`. */
  period?: string;
  /** Erase what a preview has shown. */
  confirm?: boolean;
  /** Only show what would go. */
  dryRun?: boolean;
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

export type ImportInput = {
  /** Files, or folders of notes. */
  files: Array<string>;
  /** Say what would be imported, and change nothing. */
  dryRun?: boolean;
  /** The format of the files. The default is to tell it from their content. */
  format?: "keepsake" | "markdown" | "memoryrelay" | "memoryrelay-cache" | "mem0" | "chatgpt" | "claude";
  /** The agent whose memory it becomes; `main` by default. Of a Keepsake export, only this agent's part is taken. */
  agent?: string;
  /** Of mem0's or MemoryRelay's memories, take only those with this `user_id`; of Claude's, this `account_uuid`. */
  user?: string;
  /** Whether the day or the month comes first in a date such as 03/04/2026. */
  dateOrder?: "dmy" | "mdy";
  /** The encoding of the files, such as `gbk` or `utf-16le`. The default is to tell it from their content. */
  encoding?: string;
};

export type ExportInput = {
  /** The file to write. Without one, or with `-`, the export goes to standard output. */
  file?: string;
  /** The default is `markdown` for a file that ends in .md, `ics` for one in .ics, else `jsonl`. */
  format?: "jsonl" | "markdown" | "memoryrelay" | "ics";
  /** Only this scope, such as `owner` or `telegram:101`, or all of one agent, such as `main`. */
  scope?: string;
  /** Export only what this caller may see. The default is the whole store, and for `ics` the owner's. */
  caller?: Caller;
};
