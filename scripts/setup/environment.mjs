// Importing this clears the developer's MemoryRelay variables, with which test data would go to their account.
for (const name of Object.keys(process.env)) {
  if (name.startsWith("MEMORYRELAY_")) delete process.env[name];
}
