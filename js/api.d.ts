import type {
  AgendaInput,
  Caller,
  Config,
  DeleteSessionInput,
  DeleteValueInput,
  DeleteWorkingInput,
  ExportInput,
  FactsInput,
  ForgetInput,
  GetValueInput,
  GetWorkingInput,
  ImportInput,
  ListValuesInput,
  ListWorkingInput,
  ObserveInput,
  ProfileInput,
  RecentInput,
  ResumeSessionInput,
  SearchInput,
  SessionsInput,
  SetValueInput,
  SetWorkingInput,
} from "./generated.js";

export type * from "./generated.js";

export interface Hit {
  /** An id that the tools accept. */
  id: string;
  /** The whole text, or the relevant passage of a long one. */
  text: string;
  /** From 0 to 1. */
  score: number;
  time: string;
  /** The ids given to `observe` of the messages behind it; for a fact, of its latest 100. */
  sources: string[];
  /** Who said it, or what kind of memory it is. */
  origin: string;
  /** It has been superseded, or is a message that a superseded fact came from. */
  outdated: boolean;
  /** Why it ranked, in words. */
  reasons: string[];
  /** What each signal added to its rank. Their names and sizes may change as ranking improves. */
  signals: Record<string, number>;
}

export interface Fact {
  id: string;
  kind: string;
  subject: string;
  text: string;
  status: "active" | "superseded" | "pending_clarification" | "rejected" | "merged" | "expired";
  /** It is among the first `autoCapture.confirmFirst`, and the user has yet to confirm it. */
  awaitsConfirmation: boolean;
  sources: string[];
  /** The words of each source that say it. */
  evidence: { source: string; quote: string }[];
  /** The day that it speaks of, as YYYY-MM-DD. */
  eventDate: string | null;
  /** From this time on it no longer holds. */
  expiresAt: string | null;
  /** For a subject with one value at a time: when this one held. */
  validity: { from: string; to: string | null }[];
  /** Who said it, where several people share a memory. */
  speaker: string | null;
  entities: { id: string; name: string; kind: string }[];
  relations: { from: string; label: string; to: string }[];
  origin: "user-reported" | "assistant-inferred" | "tool-output";
  confidence: number;
  importance: number;
  category: string | null;
  project: string | null;
  firstSeen: string;
  lastSeen: string;
  metadata: Record<string, unknown>;
}

export interface Message {
  /** The id given to `observe`. */
  id: string;
  role: "user" | "assistant" | "system" | "tool";
  text: string;
  time: string;
  speaker?: string;
  toolCalls?: { id: string; name: string; arguments?: unknown }[];
  toolCallId?: string;
}

export interface Session {
  /** The name given to `observe`. */
  session: string;
  /** The start of the first thing that the user said. */
  preview: string;
  messageCount: number;
  userMessageCount: number;
  firstMessageAt: string;
  lastMessageAt: string;
}

export interface WorkingValue {
  key: string;
  value: unknown;
  setAt: string;
  expiresAt: string | null;
}

export interface LongTermValue {
  /** Its id among the facts. */
  id: string;
  key: string;
  value: unknown;
  category: string | null;
  setAt: string;
  /** If asked for: each value that the key has had, oldest first. The last is the current one. */
  history?: { value: unknown; from: string; to: string | null }[];
}

export interface ToolResult {
  content: { type: "text"; text: string }[];
  /** On failure: `error`, a sentence, and `code`. */
  details: Record<string, unknown>;
}

export interface ImportedFile {
  file: string;
  /** `null` if the file could not be read. */
  format: string | null;
  /** Memories and messages that were new. */
  imported: number;
  /** Those that the store held already. */
  known: number;
  /** Those that had been forgotten, and stay so. */
  forgotten: number;
  /** Records that could not be read. */
  failed: number;
  /** The first thousand of those. */
  problems: { line: number | null; message: string }[];
  /** What was left out on purpose: how many, for each reason. */
  skipped: Record<string, number>;
  notes: string[];
}

export interface ImportReport extends Pick<ImportedFile, "imported" | "known" | "forgotten" | "failed"> {
  dryRun: boolean;
  files: ImportedFile[];
  /** The files and folders that were not read. */
  passedOver: string[];
  /** The reason for each of them, by its path. */
  passedOverBecause: Record<string, string>;
}

export interface AgendaItem {
  id: string;
  text: string;
  kind: "task" | "event";
  state: "open" | "done" | "cancelled";
  /** YYYY-MM-DD, in the user's time zone. Of a recurring item, the first of `dates`. */
  date: string | null;
  /** The days on which it comes among those asked for, or else the next. */
  dates: string[];
  /** Of something that takes several days. */
  lastDate: string | null;
  /** HH:MM */
  time: string | null;
  repeats: string | null;
  list: string | null;
  movedFrom: string | null;
  origin: string;
  /** The ids that its messages were given with. */
  sources: string[];
}

export interface Forgetting {
  /** If not, this is a preview, or there are `candidates`. */
  erased: boolean;
  /** The sum of the next five. */
  count: number;
  memories: number;
  messages: number;
  /** Messages and notes that lose only some of their words. */
  shortened: number;
  entities: number;
  workingValues: number;
  /** The first thousand memories and messages. `text` has the words that go, in a preview only. */
  items: { id: string; text: string | null; whole: boolean; time: string }[];
  /** What `query` may mean, if it fits no one thing. */
  candidates: { id: string; text: string; time: string; origin: string }[];
}

export interface ExportReport {
  file: string | null;
  format: string;
  scopes: number;
  memories: number;
  messages: number;
  bytes: number;
}

/** A rejected call's error has a stable `code`. Where `caller` is left out, it is the owner in a direct chat. */
export interface Memory {
  /** Resolves once the messages are on disk. */
  observe(input: ObserveInput): Promise<{ stored: number; skipped: number }>;
  /** Best first. */
  search(input: SearchInput): Promise<Hit[]>;
  /** The block to put before a prompt; `text` is empty when nothing helps. */
  recall(input: SearchInput): Promise<{ text: string; hits: Hit[] }>;
  facts(input?: FactsInput): Promise<Fact[]>;
  /** What opens each session. `text` has one statement on each line, and 800 characters at most. */
  profile(input?: ProfileInput): Promise<{ text: string; facts: Fact[] }>;
  /** Lists the open items by date, or adds or changes one and gives that. */
  agenda(input?: AgendaInput): Promise<{ items: AgendaItem[]; hasMore: boolean }>;
  /** Erases one thing at once. For more than that it gives a preview, until it is called with `confirm`. */
  forget(input: ForgetInput): Promise<Forgetting>;
  /** The end of a session, oldest first, in a form that a model provider accepts. It changes nothing. */
  recent(input: RecentInput): Promise<Message[]>;
  /** The one with the latest message first. */
  sessions(input?: SessionsInput): Promise<Session[]>;
  /** Opens a session again, even after a reset, and gives its recent messages. */
  resumeSession(input: ResumeSessionInput): Promise<Message[]>;
  /** Erases a session and all that came only from it, and says how much that was. */
  deleteSession(input: DeleteSessionInput): Promise<{ messages: number; facts: number; workingValues: number }>;
  setWorking(input: SetWorkingInput): Promise<WorkingValue>;
  getWorking(input: GetWorkingInput): Promise<WorkingValue | null>;
  /** By key. */
  listWorking(input: ListWorkingInput): Promise<WorkingValue[]>;
  /** Says whether there was such a value. */
  deleteWorking(input: DeleteWorkingInput): Promise<boolean>;
  setValue(input: SetValueInput): Promise<LongTermValue>;
  getValue(input: GetValueInput): Promise<LongTermValue | null>;
  /** By key. */
  listValues(input?: ListValuesInput): Promise<LongTermValue[]>;
  /** Erases its history too. Says whether there was such a value. */
  deleteValue(input: DeleteValueInput): Promise<boolean>;
  /** A bad record does not reject the call: it is named in the report, and the rest goes on. */
  import(input: ImportInput): Promise<ImportReport>;
  /** With a `caller`, only what that caller may see. */
  export(input: ExportInput & { file: string }): Promise<ExportReport>;
  /** Resolves when no background job is due. */
  settle(): Promise<void>;
  tool(name: string, args?: object, caller?: Caller): Promise<ToolResult>;
  command(line: string, caller?: Caller): Promise<{ text: string; isError?: boolean }>;
  close(): Promise<void>;
}

/** `text` with each secret replaced by `[REDACTED:kind]`, by the built-in rules. */
export function redact(text: string): string;

/** The shape of OpenClaw's `api.runtime.llm.complete`. A plain string will do as the result. */
export type Complete = (request: {
  systemPrompt: string;
  messages: { role: "user"; content: string }[];
  maxTokens: number;
  purpose: string;
  signal: AbortSignal;
}) => Promise<string | { text: string; usage?: { totalTokens?: number } }>;

export interface Options {
  dir: string;
  config?: Config;
  /** A language model, to find facts and keep them up to date. */
  complete?: Complete;
  /** Gives a vector for each text, under `embeddings.provider: "host"`. Name its model in `embeddings.model`. */
  embed?(
    texts: string[],
    options: { inputType: "query" | "document"; signal: AbortSignal },
  ): Promise<ArrayLike<number>[]>;
}

/** Opens the store in `dir`, making it if need be. */
export function open(options: Options): Promise<Memory>;
