import { setAlarm } from '../set-alarm.ts'

/** Moves the workspace's one alarm earlier if need be. Its users share it, so each calls this again whenever it fires. */
export async function wakeBy(storage: DurableObjectStorage, time: number): Promise<void> {
  if (time < ((await storage.getAlarm()) ?? Infinity)) await setAlarm(storage, time)
}
