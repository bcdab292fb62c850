// What passes between the shim and the wasm. None of it is public.

export type Cell = null | number | bigint | string | Uint8Array;

export interface Ports {
  query(sql: string, params: Cell[]): unknown[] | Promise<unknown[]>;
  closeStore(): void;
  reader: Pick<Ports, "query" | "closeStore">;
  connect(options: string): Pick<Ports, "query" | "closeStore"> & {
    send(sql: string, params: Cell[]): void;
    script(sql: string): Promise<unknown[]>;
  };
  /** The function returned cancels the timer. */
  timer(ms: number, done: () => void): () => void;
  log(level: string, line: string): void;
  /** Resolves with a name for the model. */
  loadEmbedder(spec: string): Promise<unknown>;
  unloadEmbedder(repo: string): void;
  embed(repo: string, request: EmbedRequest): Promise<unknown>;
  complete(prompt: Prompt): Promise<unknown>;
  listChats(): Promise<unknown>;
  readTranscript(request: string): Promise<unknown>;
  files: Files;
  print(text: string): Promise<unknown>;
  draw(text: string): void;
  http: { send(request: HttpRequest): { reply: Promise<unknown>; abort(): void } };
  /** While the model is being fetched: bytes done, and bytes in all. */
  progress?: [number, number];
}

/** See `Files` in src/model/ports.rs. */
export interface Files {
  stat(path: string): object | undefined;
  list(folder: string): string[];
  read(path: string, offset: number, length: number): Uint8Array;
  append(path: string, bytes: Uint8Array, durable: boolean): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  open(path: string): { query(sql: string, params: Cell[]): unknown[]; close(): void };
  select(path: string, sql: string, params: Cell[]): unknown[];
  selectApart(path: string, sql: string, params: Cell[]): Promise<unknown>;
  runApart(path: string, sql: string): Promise<unknown>;
}

/** See `HttpRequest` in src/model/ports.rs. */
export interface HttpRequest {
  method: string;
  url: string;
  headers: [string, string][];
  body?: string;
  maxBytes: number;
}

/** See `EmbedRequest` in src/model/ports.rs. */
export interface EmbedRequest {
  texts: string[];
  inputType: "query" | "document";
  maxTokens: number;
  timeoutMs: number;
}

/** See `Prompt` in src/model/ports.rs. */
export interface Prompt {
  system: string;
  prompt: string;
  maxTokens: number;
  timeoutMs: number;
}

/** See `read_on` in src/exchange/transcripts/archive.rs. */
export interface PageRequest {
  agentId: string;
  sessionKey: string;
  sessionId: string;
  cursor?: string;
  maxMessages: number;
  maxBytes: number;
}

type EmbedderSpec = { provider: string; model: string | null };

/** What the store's thread asks of the host's. */
export interface Services {
  nameEmbedder(spec: EmbedderSpec): Promise<string>;
  embed(spec: EmbedderSpec, request: EmbedRequest): Promise<unknown>;
  complete(prompt: Prompt): Promise<{ text: string; tokens?: number }>;
  /** Only a host has these two. They take and give JSON. */
  listChats?(): Promise<string>;
  readTranscript?(request: string): Promise<string>;
  /** Only the command line has these two. */
  print?(text: string): Promise<void>;
  draw?(text: string): void;
}

/** One copy of this package that uses a runtime. */
export interface Holder {
  /** Where its files are. */
  base: string;
  services: Services;
  warn?(line: string): void;
  info?(line: string): void;
  /** Runs a function in the async context in which the host started its service. */
  inService?: Scope;
}

/** A call from the host that it still awaits. */
export interface HostCall {
  holder: Holder;
  scope: Scope;
  /** In a call that lends the language model: the completions made in it. */
  loans?: Promise<unknown>[];
}

export type Scope = <T>(work: () => T) => T;

export interface HostEmbedder {
  model: string;
  embed(text: string, options: object): Promise<number[]>;
  embedBatch(texts: string[], options: object): Promise<number[][]>;
}

export interface Setup {
  dir: string;
  config: unknown;
  hasLanguageModel: boolean;
  /** See `HostSettings` in src/config/settings.rs. */
  host?: Fields;
}

export interface Patch {
  path: string[];
  value: string;
}

/** See `Step` in src/front/gate/step.rs. */
export interface Step {
  reply?: unknown;
  patches: Patch[];
  masks: boolean;
  request: unknown;
  ticket: unknown;
  deadlineMs: number | null;
  lendsModel: boolean;
  background: unknown;
  warning: string | null;
  info: string | null;
}

export interface Limit {
  most: number;
  refusal: string;
}

/** See `shim_limits` in src/front/surface.rs. */
export type Limits = Record<"call" | "string" | "event" | "message" | "nesting", Limit> &
  Record<"queue" | "background", Record<"requests" | "size", Limit>>;

export interface Registrations {
  hooks: { name: string; rewrites: boolean; fallback: object | null; inbound: string[] | null }[];
  tools: string[];
  commands: { name: string; description: string }[];
  methods: { name: string; scope: string }[];
  /** The path of the web page. */
  page: string;
}

/** See `Response` in src/front/web/http.rs. */
export interface WebResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** See `response` in src/front/rpc/mod.rs. */
export interface MethodResponse {
  ok: boolean;
  payload?: unknown;
  error?: unknown;
}

export type Fields = Record<string, unknown>;

/** The part of Commander that is used. */
export interface Commander {
  command(name: string): Commander;
  description(text: string): Commander;
  helpOption(enabled: boolean): Commander;
  allowUnknownOption(): Commander;
  argument(name: string): Commander;
  action(run: (args: string[]) => Promise<void>): Commander;
}

/** The part of OpenClaw's plugin API that the shim uses. */
export interface HostApi {
  registerCli?(registrar: (context: { program: Commander }) => void, options: { descriptors: object[] }): void;
  registrationMode?: string;
  pluginConfig?: unknown;
  config?: {
    plugins?: {
      entries?: Record<string, { hooks?: unknown; enabled?: unknown; config?: { dreaming?: { enabled?: unknown } } }>;
      slots?: { memory?: string };
      deny?: unknown;
    };
    memory?: { search?: { provider?: string; model?: string; remote?: unknown } };
    session?: { groupScope?: unknown; identityLinks?: unknown };
    bindings?: { session?: { groupScope?: unknown } }[];
    commands?: { ownerAllowFrom?: unknown };
    agents?: { defaults?: { userTimezone?: unknown }; entries?: Fields; list?: { id: string }[] };
  };
  logger?: { warn(line: string): void; info?(line: string): void };
  runtime: {
    version?: string;
    llm?: {
      complete(
        request: Parameters<import("./api.js").Complete>[0] & { execution?: object },
      ): ReturnType<import("./api.js").Complete>;
    };
    state: { resolveStateDir(): string };
    agent: {
      session: {
        listSessionEntries(query: { agentId: string; readOnly: boolean }): { sessionKey: string; entry: Fields }[];
      };
    };
  };
  lifecycle?: { onDispose?(dispose: () => unknown): void };
  on(name: string, handler: (event?: Fields, ctx?: Fields) => unknown): void;
  registerTool(factory: (ctx: Fields) => unknown, options: { name: string }): void;
  registerCommand(command: Fields & { handler(ctx: Fields): unknown }): void;
  registerGatewayMethod(
    name: string,
    handler: (call: { params?: unknown; respond(ok: boolean, payload: unknown, error: unknown): void }) => unknown,
    options: { scope: string },
  ): void;
  registerMemoryCorpusSupplement?(supplement: Record<"search" | "get", (params: Fields) => unknown>): void;
  registerHttpRoute?(route: Fields & { handler: import("node:http").RequestListener }): void;
  session?: { controls?: { registerControlUiDescriptor?(descriptor: Fields): void } };
  registerService(service: { id: string; start(): unknown; stop(): unknown }): void;
}
