// Loaded into wrangler's process, which leads a process group. If the command that started it is killed,
// the group goes too, rather than keep the port and the storage.
process.on('disconnect', () => process.kill(-process.pid, 'SIGKILL'))
process.channel?.unref()
