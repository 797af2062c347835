/**
 * Lets waiting messages in before long work goes on. Objects may share a thread, and locally they all do.
 * Awaiting a call to another object is not enough, since the runtime finishes those before it reads any socket.
 */
export const letOthersRun = (): Promise<void> => scheduler.wait(1)
