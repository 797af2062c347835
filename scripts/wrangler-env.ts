/** For wrangler where `npm run dev`, the tests and the benchmark run it. */
export const WRANGLER_ENV = {
  // Its local tracing cuts sync throughput to a third.
  X_LOCAL_OBSERVABILITY: 'false',
  // Its storage browser would be a way round the Host and Origin checks.
  X_LOCAL_EXPLORER: 'false',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
}
