import { checked } from '../../protocol/client.ts'
import { type Health, healthSchema } from '../../protocol/health.ts'
import { Failure, unreachable } from '../failure.ts'

/** Fails, with what to do, unless a Drawroom server answers there. */
export async function healthOf(origin: string): Promise<Health> {
  const response = await fetch(`${origin}/health`, {
    // A redirect would turn a later write into a GET.
    redirect: 'manual',
    signal: AbortSignal.timeout(10_000),
  }).catch((error: Error) => Promise.reject(unreachable(origin, error)))
  const moved = URL.parse(response.headers.get('location') ?? '')
  if (moved)
    throw new Failure('unreachable', `${origin} redirects to ${moved.origin}. Give the server's own address.`)
  if (response.headers.get('content-type')?.startsWith('application/problem+json')) await checked(response)
  const { data } = healthSchema.safeParse(await response.json().catch(() => undefined))
  if (data?.name === 'drawroom') return data
  throw new Failure(
    'unreachable',
    `What answers at ${origin} is not Drawroom (/health gave ${response.status}). Check the address, and that the server behind it is running.`,
  )
}

/** Whether this very server answers there, and not another that has its port. */
export const isServing = (origin: string, instance: string): Promise<boolean> =>
  healthOf(origin).then(
    (health) => health.instance === instance,
    () => false,
  )
