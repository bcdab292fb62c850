/** Every key that MemoryRelay's plugin ever read, apart from those that name the service. */
export const oldConfig = () => ({
  defaultProject: "harbour",
  enabledTools: "all",
  autoRecall: true,
  recallLimit: 7.5,
  recallThreshold: 0.3,
  excludeChannels: ["whatsapp:group_123"],
  autoCapture: {
    enabled: true,
    tier: "smart",
    confirmFirst: 5,
    categories: { credentials: true, preferences: true, technical: true, personal: false },
    blocklist: ["password\\s*[:=]\\s*[^\\s]+", "credit\\s*card", "ssn\\s*[:=]", "social\\s*security"],
    maxMessageLength: 2000,
    stripLargeCodeBlocks: true,
  },
  sessionTimeoutMinutes: 90.5,
  sessionCleanupIntervalMinutes: 7.5,
  debug: true,
  verbose: false,
  maxLogEntries: 99.9,
  logFile: "relay.log",
  dailyStats: { enabled: true, morningTime: "9:00", eveningTime: "20:00" },
  autoSessions: true,
  maxSessionAgeHours: 0,
  idleTimeoutMinutes: 10080,
  maxSessions: 0,
  warnAtPercent: 75,
  criticalAtPercent: 90,
  namespace: { isolateAgents: false, subagentPolicy: "inherit" },
  ranking: { freshnessBoost: true, freshnessWindowHours: 1.5, importanceBoost: true, tierBoost: true },
  localCache: {
    enabled: true,
    syncIntervalMinutes: 12.5,
    maxLocalMemories: 1000,
    ttl: { hot: 72, warm: 168, cold: 720 },
    dbPath: "cache.sqlite",
    vectorSearch: { enabled: true, provider: "nomic" },
  },
  saliency: { minContentLength: 10, noisePatterns: ["^ping\\b"] },
});

/** The dotted path of each value in a config. */
export const paths = (config) =>
  Object.entries(config).flatMap(([key, value]) =>
    value.constructor === Object ? paths(value).map((rest) => `${key}.${rest}`) : key,
  );
